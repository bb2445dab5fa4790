#pragma once

// 3 × 3 convolutions by Winograd's F(4 × 4, 3 × 3), with a quarter of the multiplications. For wide
// layers on a CPU this in float32 outruns the direct form in bfloat16.

#include "methods/neural/torch/layers.hpp"

namespace hiclens::neural {

/// Whether the convolution with that kernel gains by it.
[[nodiscard]] bool suits_winograd(const Tensor& kernel);
/// [36][inputs][outputs]
[[nodiscard]] Tensor winograd_kernel(const Tensor& kernel);
/// Padded by one. `input` is float32 on the CPU, and its sides are multiples of four.
[[nodiscard]] Tensor winograd_conv(const Tensor& input, const Tensor& kernel, const Tensor& bias);

}  // namespace hiclens::neural
