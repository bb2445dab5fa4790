#pragma once

#include <span>
#include <vector>

namespace hiclens {

/// Row by row.
struct Matrix {
  std::ptrdiff_t rows = 0;
  std::ptrdiff_t columns = 0;
  std::vector<double> values;

  Matrix() = default;
  Matrix(std::ptrdiff_t height, std::ptrdiff_t width)
      : rows(height), columns(width), values(height * width) {}

  [[nodiscard]] double& at(std::ptrdiff_t row, std::ptrdiff_t column) {
    return values[(row * columns) + column];
  }
  [[nodiscard]] double at(std::ptrdiff_t row, std::ptrdiff_t column) const {
    return values[(row * columns) + column];
  }
  [[nodiscard]] std::span<double> row(std::ptrdiff_t index) {
    return std::span(values).subspan(index * columns, columns);
  }
  [[nodiscard]] std::span<const double> row(std::ptrdiff_t index) const {
    return std::span(values).subspan(index * columns, columns);
  }
};

[[nodiscard]] inline double squared_distance(std::span<const double> first, std::span<const double> second) {
  double sum = 0;
  for (std::size_t at = 0; at < first.size(); ++at)
    sum += (first[at] - second[at]) * (first[at] - second[at]);
  return sum;
}

}  // namespace hiclens
