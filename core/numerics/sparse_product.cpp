#include "numerics/sparse_product.hpp"

#include <algorithm>
#include <array>

#include "base/compiler.hpp"

namespace hiclens {
namespace {

/// Columns whose sums fit in a processor's vector registers.
constexpr std::ptrdiff_t strip_width = 56;
constexpr std::ptrdiff_t part_rows = 128;

struct alignas(64) StripRow {
  std::array<double, strip_width> values{};
};

/// Rows `first` to `last` of the product. `strips` holds `right` strip by strip.
HICLENS_VECTORISED void multiply_rows(const Matrix& left, const std::vector<StripRow>& strips,
                                      std::ptrdiff_t first, std::ptrdiff_t last, Matrix& result) {
  std::vector<std::int32_t> filled(((last - first) * left.cols()) + 1);
  std::vector<std::size_t> ends{0};
  for (std::ptrdiff_t row = first; row < last; ++row) {
    std::size_t count = ends.back();
    for (std::int32_t column = 0; const double value : row_of(left, row)) {
      filled[count] = column++;
      count += value != 0 ? 1 : 0;
    }
    ends.push_back(count);
  }
  for (std::ptrdiff_t start = 0; start < result.cols(); start += strip_width) {
    const StripRow* strip = &strips[start / strip_width * left.cols()];
    for (std::ptrdiff_t row = first; row < last; ++row) {
      StripRow sums;
      const double* factors = row_of(left, row).data();
      for (std::size_t at = ends[row - first]; at < ends[row - first + 1]; ++at) {
        const double factor = factors[filled[at]];
        const double* values = strip[filled[at]].values.data();
#pragma GCC unroll 56
        for (std::ptrdiff_t column = 0; column < strip_width; ++column)
          sums.values[column] += factor * values[column];
      }
      std::copy_n(sums.values.begin(), std::min(strip_width, result.cols() - start), &result(row, start));
    }
  }
}

}  // namespace

Matrix sparse_product(const Matrix& left, const Matrix& right, const Job& job) {
  std::vector<StripRow> strips((right.cols() + strip_width - 1) / strip_width * right.rows());
  auto next = strips.begin();
  for (std::ptrdiff_t start = 0; start < right.cols(); start += strip_width) {
    for (std::ptrdiff_t row = 0; row < right.rows(); ++row)
      std::copy_n(row_of(right, row).begin() + start, std::min(strip_width, right.cols() - start),
                  next++->values.begin());
  }
  Matrix result(left.rows(), right.cols());
  job.quiet().for_each((left.rows() + part_rows - 1) / part_rows, [&](std::size_t part) {
    const auto first = static_cast<std::ptrdiff_t>(part) * part_rows;
    multiply_rows(left, strips, first, std::min(first + part_rows, left.rows()), result);
  });
  return result;
}

}  // namespace hiclens
