#include "methods/neural/torch/lens_network.hpp"

#include <format>

#include "methods/neural/lens_model.hpp"

namespace hiclens::neural {
namespace {

/// [batch][height][width][channel] as the [batch][channel][height][width] that convolutions take.
Tensor as_image(const Tensor& tensor) { return tensor.permute({0, 3, 1, 2}); }

class Layers {
 public:
  explicit Layers(const Tensors& weights) : weights_(weights) {}

  [[nodiscard]] Tensor linear(const std::string& name, const Tensor& input) const {
    return at::linear(input, weight(name), bias(name));
  }

  /// Keeps the size or, with an even kernel, halves it.
  [[nodiscard]] Tensor conv(const std::string& name, const Tensor& input, std::int64_t dilation = 1) const {
    const Tensor& kernel = weight(name);
    const std::int64_t height = kernel.size(2);
    const std::int64_t width = kernel.size(3);
    return at::conv2d(input, kernel, bias(name), {2 - (height % 2), 2 - (width % 2)},
                      {dilation * ((height - 1) / 2), (width - 1) / 2}, {dilation, 1});
  }

  /// A convolution whose output is shifted by what the whole cell is like.
  [[nodiscard]] Tensor conv_with_cell(const std::string& name, const Tensor& input,
                                      const std::string& shift_name, const Tensor& cell) const {
    return conv(name, input).add_(linear(shift_name, cell).unsqueeze(2).unsqueeze(3));
  }

  [[nodiscard]] Tensor block(const std::string& name, const Tensor& input, std::int64_t dilation = 1) const {
    return conv(name + ".second", conv(name + ".first", input, dilation).relu_(), dilation).add_(input);
  }

 private:
  [[nodiscard]] const Tensor& weight(const std::string& name) const { return weights_.at(name + ".weight"); }
  [[nodiscard]] const Tensor& bias(const std::string& name) const { return weights_.at(name + ".bias"); }

  const Tensors& weights_;
};

/// Each square of four pixels, told the coverage around its rows and columns and its distance.
Tensor embed(const Layers& layers, const LensBatch& batch, const Tensor& cell) {
  const std::int64_t height = batch.pixels.size(2);
  const std::int64_t width = batch.pixels.size(3);
  Tensor tracks = layers.conv_with_cell("tracks.input", batch.tracks, "tracks.cell", cell);
  for (const int dilation : lens::track_dilations) {
    tracks = layers.block(std::format("tracks.block{}", dilation), tracks, dilation);
  }
  tracks = tracks.squeeze(3).transpose(1, 2);
  constexpr std::int64_t margin = lens::track_context / 2;
  const Tensor rows = layers.linear("tracks.rows", tracks.narrow(1, margin, height));
  const Tensor columns =
      layers.linear("tracks.columns", tracks.narrow(1, height + (3 * margin), height + width - 1));
  const Tensor distances = at::silu(layers.linear("distance.input", batch.distances) +
                                    layers.linear("distance.cell", cell).unsqueeze(1));

  // The column of pixel (row, distance) is row + distance, so columns are a sliding window.
  const Tensor sum = layers.conv("pixels.input", batch.pixels)
                         .permute({0, 2, 3, 1})
                         .add(columns.unfold(1, width, 1).transpose(2, 3))
                         .add_(rows.unsqueeze(2));
  const Tensor scale = layers.linear("distance.scale", distances).add(1).unsqueeze(1);
  return as_image(sum.mul(scale).add_(layers.linear("distance.shift", distances).unsqueeze(1)));
}

Tensor u_level(const Layers& layers, int level, const Tensor& input, const Tensor& cell) {
  const std::string name = std::format("level{}", level);
  Tensor state = layers.block(name + ".before", input);
  if (level + 1 < std::ssize(lens::default_channels)) {
    const std::string below = std::format("level{}", level + 1);
    const Tensor down = layers.conv_with_cell(below + ".down", state, below + ".cell", cell);
    const Tensor up = layers.conv(below + ".up", u_level(layers, level + 1, down, cell));
    state = at::upsample_nearest2d(up, {state.size(2), state.size(3)}).add_(state);
  }
  return layers.block(name + ".after", state);
}

}  // namespace

LensBatch::LensBatch(std::span<const lens::Input* const> inputs, Placement placement) {
  const auto stacked = [&](auto part, at::IntArrayRef shape, at::ScalarType type) {
    std::vector<Tensor> parts;
    for (const lens::Input* input : inputs) parts.push_back(view_of(std::invoke(part, *input), shape));
    return (parts.size() == 1 ? parts.front().unsqueeze(0) : at::stack(parts)).to(placement.device, type);
  };
  const std::int64_t height = inputs.front()->counts.rows().size();
  const std::int64_t width = inputs.front()->counts.distances().size();
  pixels = as_image(stacked(&lens::Input::pixels, {height / 2, width / 2, -1}, placement.type));
  tracks = as_image(stacked(&lens::Input::tracks, {-1, 1, lens::track_features}, placement.type));
  distances = stacked(&lens::Input::distances, {width / 2, -1}, placement.type);
  cell = stacked(&lens::Input::cell, {-1}, placement.type);
  counts =
      stacked([](const lens::Input& input) { return input.counts.values(); }, {height, width}, at::kFloat);
  log_expected = stacked(&lens::Input::log_expected, {1, width}, at::kFloat);
}

Tensor lens_forward(const Tensors& weights, const LensBatch& batch, BinRange rows, BinRange distances) {
  const Layers layers(weights);
  const Tensor cell =
      at::silu(layers.linear("cell.hidden", at::silu(layers.linear("cell.input", batch.cell))));
  const Tensor squares = layers.conv("pixels.output", u_level(layers, 0, embed(layers, batch, cell), cell));
  const Tensor output = at::pixel_shuffle(squares.contiguous(), 2);
  const auto wanted = [&](const Tensor& image) {
    return image.narrow(1, rows.begin, rows.size())
        .narrow(2, distances.begin, distances.size())
        .to(at::kFloat);
  };
  // A gamma-Poisson estimate: the network gives the prior mean, and how far to trust the pixel's
  // own count, which matters more the deeper the map is.
  const Tensor log_mean = wanted(output.select(1, 0))
                              .clamp(-12, 12)
                              .add_(batch.log_expected.narrow(2, distances.begin, distances.size()));
  const Tensor trust = at::sigmoid((wanted(output.select(1, 1)) + log_mean).sub_(3).clamp_max(8));
  return at::lerp(log_mean.exp(), wanted(batch.counts), trust);
}

}  // namespace hiclens::neural
