#pragma once

#include <ATen/core/Tensor.h>

#include "enhance/neural/backend.hpp"

namespace hiclens::neural {

using Tensors = std::map<std::string, at::Tensor>;

/// Where tensors live, and the type in which convolutions run.
struct Placement {
  at::Device device = at::kCPU;
  at::ScalarType type = at::kFloat;
};

/// Float32 copies; convolution kernels are channels-last.
[[nodiscard]] Tensors to_tensors(const Model& model, at::Device device);

/// `values` as a tensor, without a copy.
[[nodiscard]] at::Tensor view_of(std::span<const float> values, at::IntArrayRef shape);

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

/// Our own threads each run a window, so LibTorch must not start more.
void use_one_thread();

[[nodiscard]] std::unique_ptr<Training> start_training(const Model& start, Placement placement);

}  // namespace hiclens::neural
