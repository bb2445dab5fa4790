#pragma once

// The three methods that complete a matrix of low rank. They are written once on LibTorch's tensors,
// in double precision, for a batch of blocks on the CPU or on a CUDA GPU.

#include <cstdint>
#include <span>
#include <vector>

#include "base/module.hpp"
#include "methods/impute/block_fit.hpp"

namespace hiclens {

using CountTables = std::span<const CountTable* const>;

/// What scRMD is given: logs of counts per million as in the article, logs at the median depth, or counts.
enum class ScRmdInput : std::uint8_t { cpm, median, raw };

struct ScrabbleSettings {
  double alpha = 1;
  double beta = 1e-6;
  double gamma = 1e-4;
};

class MatrixCompletion {
 public:
  virtual ~MatrixCompletion() = default;

  [[nodiscard]] virtual std::vector<Matrix> mcimpute(CountTables tables, Device device,
                                                     const Job& job) const = 0;
  [[nodiscard]] virtual std::vector<Matrix> scrmd(CountTables tables, ScRmdInput input, Device device,
                                                  const Job& job) const = 0;
  [[nodiscard]] virtual std::vector<Matrix> scrabble(CountTables tables, const ScrabbleSettings& settings,
                                                     Device device, const Job& job) const = 0;
};

[[nodiscard]] inline const MatrixCompletion& matrix_completion() {
  return from_module<MatrixCompletion>(Module::torch, "hiclens_matrix_completion");
}

[[nodiscard]] Method mcimpute_method();
[[nodiscard]] Method scrmd_method();
[[nodiscard]] Method scrabble_method();

}  // namespace hiclens
