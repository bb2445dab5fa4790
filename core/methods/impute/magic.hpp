#pragma once

#include "methods/impute/block_fit.hpp"

namespace hiclens {

struct MagicSettings {
  int neighbours = 5;
  double decay = 1;
  int steps = 3;
};

[[nodiscard]] Matrix magic(const CountTable& table, const MagicSettings& settings, const Job& job);

[[nodiscard]] Method magic_method();
/// What MAGIC comes to after very many steps: the mean over cells, at each one's depth.
[[nodiscard]] Method mean_method();

}  // namespace hiclens
