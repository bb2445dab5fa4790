#include "methods/neural/torch/winograd.hpp"

#include "base/compiler.hpp"

namespace hiclens::neural {
namespace {

constexpr std::int64_t planes = 36;
using Six = std::array<Lanes, 6>;

struct Layout {
  std::int64_t images;
  std::int64_t height;
  std::int64_t width;
  std::int64_t channels;

  [[nodiscard]] std::int64_t patches() const { return images * height * width / 16; }
  /// Floats between planes. A power of two would put all 36 into one set of the cache.
  [[nodiscard]] std::int64_t plane() const { return (patches() * channels) + lane_count; }

  /// Calls `visit(patch, image, top, left)`.
  template <typename Visit>
  void for_each_patch(Visit visit) const {
    for (std::int64_t patch = 0; patch < patches(); ++patch) {
      const std::int64_t strip = patch / (width / 4);
      visit(patch, strip / (height / 4), 4 * (strip % (height / 4)), 4 * (patch % (width / 4)));
    }
  }
  [[nodiscard]] std::int64_t at(std::int64_t image, std::int64_t y, std::int64_t x) const {
    return ((((image * height) + y) * width) + x) * channels;
  }
};

void spread(const Six& d, Six& out) {
  const Lanes even = d[4] - (4 * d[2]);
  const Lanes odd = d[3] - (4 * d[1]);
  const Lanes near = d[4] - d[2];
  const Lanes far = 2 * (d[3] - d[1]);
  out = {(4 * d[0]) - (5 * d[2]) + d[4], even + odd, even - odd, near + far, near - far,
         (4 * d[1]) - (5 * d[3]) + d[5]};
}

/// Sets the first four of `out`.
void gather(const Six& m, Six& out) {
  const Lanes sum = m[1] + m[2];
  const Lanes difference = m[1] - m[2];
  const Lanes outer_sum = m[3] + m[4];
  const Lanes outer_difference = m[3] - m[4];
  out = {m[0] + sum + outer_sum, difference + (2 * outer_difference), sum + (4 * outer_sum),
         difference + (8 * outer_difference) + m[5]};
}

/// Applies `step` down the six columns whose entries lie at `place(row, column)`, and along the first `side`
/// rows.
template <int side, typename Place, typename Put>
void transform(void (*step)(const Six&, Six&), Place place, Put put) {
  std::array<Six, 6> columns;
  Six line;
#pragma GCC unroll 6
  for (int x = 0; x < 6; ++x) {
#pragma GCC unroll 6
    for (int y = 0; y < 6; ++y) load(place(y, x), line[y]);
    step(line, columns[x]);
  }
#pragma GCC unroll 6
  for (int y = 0; y < side; ++y) {
    step({columns[0][y], columns[1][y], columns[2][y], columns[3][y], columns[4][y], columns[5][y]}, line);
#pragma GCC unroll 6
    for (int x = 0; x < side; ++x) put(y, x, line[x]);
  }
}

HICLENS_VECTORISED void transform_inputs(const float* images, Layout layout, float* out) {
  const std::vector<float> zeros(layout.channels);
  layout.for_each_patch([&](std::int64_t patch, std::int64_t image, std::int64_t top, std::int64_t left) {
    std::array<const float*, planes> pixels{};
    for (int at = 0; at < planes; ++at) {
      const std::int64_t y = top - 1 + (at / 6);
      const std::int64_t x = left - 1 + (at % 6);
      pixels[at] = y < 0 || x < 0 || y >= layout.height || x >= layout.width
                       ? zeros.data()
                       : images + layout.at(image, y, x);
    }
    for (std::int64_t lane = 0; lane < layout.channels; lane += lane_count) {
      float* to = out + (patch * layout.channels) + lane;
      transform<6>(
          spread, [&](int y, int x) { return pixels[(6 * y) + x] + lane; },
          [&](int y, int x, const Lanes& value) { store(value, to + (((6 * y) + x) * layout.plane())); });
    }
  });
}

HICLENS_VECTORISED void transform_outputs(const float* products, const float* bias, Layout layout,
                                          float* images) {
  layout.for_each_patch([&](std::int64_t patch, std::int64_t image, std::int64_t top, std::int64_t left) {
    for (std::int64_t lane = 0; lane < layout.channels; lane += lane_count) {
      Lanes shift;
      load(bias + lane, shift);
      const float* from = products + (patch * layout.channels) + lane;
      transform<4>(
          gather, [&](int y, int x) { return from + (((6 * y) + x) * layout.plane()); },
          [&](int y, int x, const Lanes& value) {
            store(value + shift, images + layout.at(image, top + y, left + x) + lane);
          });
    }
  });
}

}  // namespace

bool suits_winograd(const Tensor& kernel) {
  return kernel.dim() == 4 && kernel.size(2) == 3 && kernel.size(0) == kernel.size(1) &&
         kernel.size(0) >= 128 && kernel.size(0) % lane_count == 0;
}

Tensor winograd_kernel(const Tensor& kernel) {
  constexpr std::array<float, 18> twenty_fourths{6, 0, 0, -4, -4, -4, -4, 4, -4, 1, 2, 4, 1, -2, 4, 0, 0, 24};
  const Tensor line = view_of(twenty_fourths, {6, 3}) / 24;
  return at::kron(line, line)
      .mm(kernel.permute({2, 3, 1, 0}).reshape({9, -1}))
      .view({planes, kernel.size(1), kernel.size(0)});
}

Tensor winograd_conv(const Tensor& input, const Tensor& kernel, const Tensor& bias) {
  const Layout layout{input.size(0), input.size(2), input.size(3), input.size(1)};
  // Each product goes where the last plane's input was, which is still in the cache.
  const Tensor work = at::empty({planes + 1, layout.plane()});
  const auto plane = [&](std::int64_t at) {
    return work[at].narrow(0, 0, layout.patches() * layout.channels).view({-1, layout.channels});
  };
  transform_inputs(input.contiguous(channels_last).const_data_ptr<float>(), layout,
                   work[1].data_ptr<float>());
  for (std::int64_t at = 0; at < planes; ++at) {
    Tensor product = plane(at);
    at::mm_out(product, plane(at + 1), kernel[at]);
  }
  Tensor output = at::empty(input.sizes(), input.options(), channels_last);
  transform_outputs(work.const_data_ptr<float>(), bias.const_data_ptr<float>(), layout,
                    output.data_ptr<float>());
  return output;
}

}  // namespace hiclens::neural
