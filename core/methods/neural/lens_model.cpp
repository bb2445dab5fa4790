#include "methods/neural/lens_model.hpp"

#include <cmath>
#include <format>
#include <numeric>

#include "base/error.hpp"
#include "base/random.hpp"
#include "methods/neural/model_builder.hpp"

namespace hiclens::lens {
namespace {

constexpr int summary_width = 64;
constexpr int track_width = 32;
constexpr int widest = 512;

struct LensBuilder : ModelBuilder {
  /// ScHiCEDRN's residual block. Its scaling by 0.1 is in the second layer's first weights.
  void block(const std::string& name, int channels, int kernel_width) {
    layer(name + ".first", {channels, channels, 3, kernel_width});
    layer(name + ".second", {channels, channels, 3, kernel_width}, 0.1);
  }
};

}  // namespace

Model untrained_model(const Channels& channels, std::uint64_t seed) {
  LensBuilder build{{{.method = "lens"}, Random(seed)}};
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
  if (model.method != "lens" || !have_same_shapes(model, untrained_model(channels, 0))) {
    throw UserError(
        "The model is not a Lens network. Choose a file that “hiclens-cli train” wrote for Lens.");
  }
}

}  // namespace hiclens::lens
