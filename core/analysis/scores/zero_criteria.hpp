#pragma once

#include "contacts/contact_map.hpp"

namespace hiclens {

/// The criteria of Han, Xie and Lin (2021), over one cell's observed zeros. NaN where undefined.
struct ZeroCriteria {
  /// The share of true structural zeros that are predicted as 0, and of dropouts that are predicted above 0.
  double true_positive = 0;
  double true_negative = 0;
  /// Of the prediction with the true mean.
  double spearman = 0;
  double mean_error = 0;
};

/// Over the pairs of `bins` nearer than `reach`. A prediction below `threshold` counts as 0.
[[nodiscard]] ZeroCriteria zero_criteria(const ContactMap& observed, const ContactMap& predicted,
                                         const ContactMap& truth, BinRange bins, BinCount reach,
                                         double threshold, const Job& job);

}  // namespace hiclens
