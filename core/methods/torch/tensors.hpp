#pragma once

#include <ATen/Functions.h>
#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>

#include <span>
#include <vector>

#include "numerics/matrix.hpp"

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
  return view_of(entries_of(matrix)).view({matrix.rows(), matrix.cols()});
}

template <typename Number>
[[nodiscard]] std::vector<Number> values_of(const Tensor& tensor) {
  const Tensor plain = tensor.detach().to(at::kCPU, c10::CppTypeToScalarType<Number>::value).contiguous();
  return {plain.const_data_ptr<Number>(), plain.const_data_ptr<Number>() + plain.numel()};
}

/// The products of the columns of a matrix, or of each in a batch.
[[nodiscard]] inline Tensor gram_of(const Tensor& values) {
  // It is symmetric, so strips up to the diagonal save a third of the work.
  const std::int64_t columns = values.size(-1);
  const std::int64_t strip = std::max<std::int64_t>((columns + 23) / 24 * 8, 32);
  if (columns <= strip + 8) return values.mT().matmul(values);
  std::vector<std::int64_t> sizes = values.sizes().vec();
  sizes[sizes.size() - 2] = columns;
  Tensor gram = at::empty(sizes, values.options());
  for (std::int64_t first = 0; first < columns; first += strip) {
    const Tensor part =
        values.slice(-1, first, first + strip).mT().matmul(values.slice(-1, 0, first + strip));
    gram.slice(-2, first, first + strip).slice(-1, 0, first + strip).copy_(part);
    gram.slice(-1, first, first + strip).slice(-2, 0, first).copy_(part.slice(-1, 0, first).mT());
  }
  return gram;
}

}  // namespace hiclens::neural
