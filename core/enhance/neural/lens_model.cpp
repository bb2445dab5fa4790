#include "enhance/neural/lens_model.hpp"

#include <cmath>
#include <format>
#include <numeric>

#include "base/error.hpp"
#include "base/random.hpp"

namespace hiclens::lens {
namespace {

constexpr int summary_width = 64;
constexpr int track_width = 32;
constexpr int widest = 512;

struct ModelBuilder {
  Model model;
  Random random;

  /// `shape` is outputs, inputs and the kernel's sides.
  void layer(const std::string& name, const std::vector<std::int64_t>& shape, double scale = 1) {
    const std::int64_t fan_in =
        std::reduce(shape.begin() + 1, shape.end(), std::int64_t{1}, std::multiplies());
    const double bound = scale / std::sqrt(fan_in);
    const auto draw = [&](std::int64_t count) {
      std::vector<float> values(count);
      for (float& value : values) value = static_cast<float>(uniform(random, -bound, bound));
      return values;
    };
    model.weights[name + ".weight"] = {shape, draw(shape[0] * fan_in)};
    model.weights[name + ".bias"] = {{shape[0]}, draw(shape[0])};
  }

  /// ScHiCEDRN's residual block. Its scaling by 0.1 is in the second layer's first weights.
  void block(const std::string& name, int channels, int kernel_width) {
    layer(name + ".first", {channels, channels, 3, kernel_width});
    layer(name + ".second", {channels, channels, 3, kernel_width}, 0.1);
  }
};

}  // namespace

Model untrained_model(const Channels& channels, std::uint64_t seed) {
  ModelBuilder build{{.method = "lens"}, Random(seed)};
  const std::int64_t top = channels[0];
  build.layer("cell.input", {summary_width, cell_features});
  build.layer("cell.hidden", {summary_width, summary_width});

  build.layer("distance.input", {summary_width, 2L * distance_features});
  build.layer("distance.cell", {summary_width, summary_width});
  build.layer("distance.scale", {top, summary_width});
  build.layer("distance.shift", {top, summary_width});

  build.layer("tracks.input", {track_width, track_features, 4, 1});
  build.layer("tracks.cell", {track_width, summary_width});
  for (const int dilation : track_dilations)
    build.block(std::format("tracks.block{}", dilation), track_width, 1);
  build.layer("tracks.rows", {top, track_width});
  build.layer("tracks.columns", {top, track_width});

  build.layer("pixels.input", {top, 4L * pixel_features, 3, 3});
  for (int level = 0; level < 3; ++level) {
    const std::string name = std::format("level{}", level);
    build.block(name + ".before", channels.at(level), 3);
    build.block(name + ".after", channels.at(level), 3);
    if (level == 0) continue;
    build.layer(name + ".down", {channels.at(level), channels.at(level - 1), 2, 2});
    build.layer(name + ".cell", {channels.at(level), summary_width});
    build.layer(name + ".up", {channels.at(level - 1), channels.at(level), 1, 1});
  }
  build.layer("pixels.output", {8, top, 3, 3}, 0);
  return std::move(build.model);
}

void check_model(const Model& model) {
  Channels channels{};
  for (int level = 0; level < 3; ++level) {
    const auto bias = model.weights.find(std::format("level{}.before.first.bias", level));
    const auto size = bias == model.weights.end() ? 1 : std::ssize(bias->second.values);
    channels.at(level) = static_cast<int>(std::min<std::ptrdiff_t>(size, widest));
  }
  const auto alike = [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.shape == b.second.shape;
  };
  if (model.method != "lens" ||
      !std::ranges::equal(model.weights, untrained_model(channels, 0).weights, alike)) {
    throw UserError(
        "The model is not a Lens network. Choose a file that “hiclens-cli train” wrote for Lens.");
  }
}

}  // namespace hiclens::lens
