#pragma once

#include "contacts/contact_map.hpp"

namespace hiclens {

struct Folding {
  /// The contacts dropped because the lower triangle only repeated the upper.
  double mirrored = 0;
  /// Some pair of bins stood in both triangles, which were not mirror images; they were added.
  bool overlapping = false;
  /// Both triangles had pixels, and were not mirror images.
  bool two_sided = false;
};

/// Brings pixels from both sides of the diagonal into the upper triangle, sorted and merged.
/// `may_be_mirrored` is false for rows that are single contacts, where twins are no copies.
Folding fold_to_upper(Pixels& pixels, bool may_be_mirrored);

}  // namespace hiclens
