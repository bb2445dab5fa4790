#pragma once

#include <ATen/Functions.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>

#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace hiclens::neural {

using at::Tensor;

/// Our own threads each work on a tensor, so LibTorch must not start more.
inline void use_one_thread() {
  [[maybe_unused]] thread_local const bool done = [] {
    at::set_num_threads(1);
    return true;
  }();
}

// These share the memory of their argument.
[[nodiscard]] inline Tensor view_of(std::span<const float> values, at::IntArrayRef shape) {
  return at::from_blob(const_cast<float*>(values.data()), {std::ssize(values)}).view(shape);
}
[[nodiscard]] inline Tensor view_of(std::span<const double> values) {
  return at::from_blob(const_cast<double*>(values.data()), {std::ssize(values)}, at::kDouble);
}
[[nodiscard]] inline Tensor view_of(const Matrix& matrix) {
  return view_of(matrix.values).view({matrix.rows, matrix.columns});
}

template <typename Number>
[[nodiscard]] std::vector<Number> values_of(const Tensor& tensor) {
  const Tensor plain = tensor.detach().to(at::kCPU, c10::CppTypeToScalarType<Number>::value).contiguous();
  return {plain.const_data_ptr<Number>(), plain.const_data_ptr<Number>() + plain.numel()};
}

}  // namespace hiclens::neural
