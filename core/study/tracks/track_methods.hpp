#pragma once

#include "study/project/project_view.hpp"

namespace hiclens {

/// How the tracks of a figure were made.
struct TrackMethods {
  Bp window = 0;
  /// The name of the compartments' guide; may be empty.
  std::string guide;
  bool draws_on_other_cells = false;
};

/// A sentence or two for an article's methods, with the constants that the code uses. May be empty.
[[nodiscard]] std::string methods_text(TrackKind kind, const TrackMethods& used);

}  // namespace hiclens
