#pragma once

#include "methods/impute/block_fit.hpp"

namespace hiclens {

struct ScImputeSettings {
  int clusters = 1;
  double dropout = 0.5;
  std::uint64_t seed = 0;
};

[[nodiscard]] Matrix scimpute(const CountTable& table, const ScImputeSettings& settings, const Job& job);

[[nodiscard]] Method scimpute_method();

}  // namespace hiclens
