#pragma once

#include <memory>
#include <span>

#include "methods/neural/torch/layers.hpp"

namespace hiclens::neural {

/// Windows of one size, stacked.
struct LensBatch {
  LensBatch(std::span<const lens::Input* const> inputs, Placement placement);

  at::Tensor pixels;
  at::Tensor tracks;
  at::Tensor distances;
  at::Tensor cell;
  at::Tensor counts;
  at::Tensor log_expected;
};

/// Expected contacts [window][row][distance] in float32. `rows` and `distances` count from the
/// windows' corner and pick the part that is wanted.
[[nodiscard]] at::Tensor lens_forward(const Tensors& weights, const LensBatch& batch, BinRange rows,
                                      BinRange distances);

[[nodiscard]] std::unique_ptr<Training> start_lens_training(const Model& start, Placement placement);

}  // namespace hiclens::neural
