#include "methods/neural/tile_models.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "base/error.hpp"
#include "methods/neural/model_builder.hpp"

namespace hiclens {
namespace {

constexpr std::array net_names{"schicedrn", "deephic", "hicsr", "hicplus", "loopenhance"};
/// An output that is squashed into 0 … 1 starts near 0, where nearly all of a single cell lies.
constexpr float sparse_logit = -4;

struct TileBuilder : ModelBuilder {
  /// Of first weights that are drawn from a normal distribution; 0 for PyTorch's default.
  double deviation = 0;

  void conv(const std::string& name, int inputs, int outputs, int kernel = 3, bool biased = true) {
    layer(name, {outputs, inputs, kernel, kernel});
    if (!biased) model.weights.erase(name + ".bias");
    if (deviation > 0) redraw_normal(name + ".weight", 0, deviation);
  }

  void transposed(const std::string& name, int inputs, int outputs, int kernel) {
    conv(name, outputs, inputs, kernel);
    constant(name + ".bias", outputs, 0);
  }

  void norm(const std::string& name, int channels) {
    constant(name + ".weight", channels, 1);
    constant(name + ".bias", channels, 0);
    constant(name + ".running_mean", channels, 0);
    constant(name + ".running_var", channels, 1);
    if (deviation > 0) redraw_normal(name + ".weight", 1, deviation);
  }

  void normed_blocks(const std::string& name, int count) {
    for (int block = 0; block < count; ++block) {
      for (const int half : {1, 2}) {
        conv(std::format("{}.{}.conv{}", name, block, half), 64, 64);
        norm(std::format("{}.{}.bn{}", name, block, half), 64);
      }
    }
  }

  void double_conv(const std::string& name, int inputs, int outputs) {
    for (const int at : {0, 3}) {
      const std::string layer = std::format("{}.double_conv.{}", name, at);
      conv(layer, inputs, outputs, 3, false);
      redraw_normal(layer + ".weight", 0, std::sqrt(2.0 / (9 * std::exchange(inputs, outputs))));
      norm(std::format("{}.double_conv.{}", name, at + 1), outputs);
    }
  }
};

void add_schicedrn(TileBuilder& build, const Architecture& shape) {
  build.deviation = 0.02;
  build.conv("head", 1, shape.width);
  for (int block = 0; block < shape.blocks; ++block) {
    for (const char* part : shape.as_described ? std::vector{"conv1", "conv2"} : std::vector{"res_conv"}) {
      build.conv(std::format("body.{}.{}", block, part), shape.width, shape.width);
    }
  }
  if (!shape.as_described) build.conv(std::format("body.{}", shape.blocks), shape.width, shape.width);
  build.conv("tail", shape.width, 1);
}

void add_deephic(TileBuilder& build) {
  build.conv("conv1", 1, 64, 9);
  build.normed_blocks("resblocks", 5);
  build.conv("conv2", 64, 64);
  build.norm("bn2", 64);
  build.layer("conv3", {1, 64, 9, 9}, 0.1);
  build.constant("conv3.bias", 1, sparse_logit / 2);
}

void add_hicsr(TileBuilder& build) {
  build.deviation = 0.02;
  build.conv("pre_res_block.0", 1, 64);
  build.normed_blocks("res_blocks", 15);
  build.conv("post_res_block.0", 64, 64);
  build.norm("post_res_block.1", 64);
  constexpr std::array widths{64, 128, 128, 256, 256, 1};
  for (int at = 0; at < 5; ++at)
    build.conv(std::format("final_block.{}", at), widths.at(at), widths.at(at + 1));
}

void add_hicplus(TileBuilder& build) {
  build.conv("conv1", 1, 8, 9);
  build.conv("conv2", 8, 8, 1);
  build.conv("conv3", 8, 1, 5);
  // With a negative bias the last ReLU would pass nothing, and nothing could be learned.
  for (const int at : {1, 2}) build.constant(std::format("conv{}.bias", at), 8, 0);
  build.constant("conv3.bias", 1, 0.01F);
}

void add_loopenhance(TileBuilder& build) {
  for (int level = 1, width = 16; level <= 4; ++level, width *= 2) {
    build.double_conv(std::format("conv{}", level), level == 1 ? 1 : width / 2, width);
    build.transposed(std::format("up_concat{}.up", level), 2 * width, width, 4);
    build.double_conv(std::format("up_concat{}.conv", level), 2 * width, width);
  }
  build.double_conv("center", 128, 256);
  build.conv("final", 16, 1, 1);
  build.constant("final.bias", 1, sparse_logit);
}

struct CriticLayer {
  int outputs;
  int kernel;
  bool biased;
  bool normed;
};

std::vector<CriticLayer> critic_layers(Net net) {
  if (net == Net::schicedrn) {
    return {{64, 3, true, false},  {64, 4, false, true},  {128, 3, false, true},
            {128, 4, false, true}, {256, 3, false, true}, {256, 4, false, true},
            {512, 3, false, true}, {512, 3, false, true}, {1, 3, true, false}};
  }
  if (net == Net::deephic) {
    return {{64, 3, true, false}, {64, 3, true, true},  {128, 3, true, true}, {128, 3, true, true},
            {256, 3, true, true}, {256, 3, true, true}, {1, 1, true, false}};
  }
  if (net != Net::hicsr) return {};
  return {{64, 4, false, false},
          {128, 4, false, true},
          {256, 4, false, true},
          {512, 3, false, true},
          {1, 1, false, false}};
}

/// The only architecture that the tensors could be.
Architecture likely_architecture(const Model& model) {
  const auto has = [&](const std::string& layer) { return model.weights.contains(layer + ".bias"); };
  if (has("resblocks.0.conv1")) return {Net::deephic};
  if (has("pre_res_block.0")) return {Net::hicsr};
  if (has("final")) return {Net::loopenhance};
  if (!has("head")) return {Net::hicplus};
  Architecture shape{.blocks = 0, .as_described = has("body.0.conv1")};
  shape.width = static_cast<int>(
      std::clamp<std::size_t>(model.weights.at("head.bias").values.size(), 1, Architecture::widest));
  const auto is_whole = [&](int block) {
    const auto found = model.weights.find(
        std::format("body.{}.{}.weight", block, shape.as_described ? "conv1" : "res_conv"));
    return found != model.weights.end() && std::ssize(found->second.values) == 9 * shape.width * shape.width;
  };
  while (shape.blocks < Architecture::most_blocks && is_whole(shape.blocks)) ++shape.blocks;
  return shape;
}

}  // namespace

std::string name_of(Net net) { return net_names.at(static_cast<std::size_t>(net)); }

std::optional<Net> net_named(const std::string& method) {
  const auto* found = std::ranges::find(net_names, method);
  return found == net_names.end() ? std::nullopt : std::optional(static_cast<Net>(found - net_names.begin()));
}

std::string Architecture::describe() const {
  if (net != Net::schicedrn) return {};
  const bool reduced = blocks < Architecture().blocks || width < Architecture().width;
  return std::format("{} blocks of {} channels{}{}", blocks, width,
                     as_described ? ", as the article describes them" : "", reduced ? " (reduced)" : "");
}

Model untrained_generator(const Architecture& architecture, std::uint64_t seed) {
  TileBuilder build{{{.method = name_of(architecture.net)}, Random(seed)}};
  if (architecture.net == Net::schicedrn) add_schicedrn(build, architecture);
  if (architecture.net == Net::deephic) add_deephic(build);
  if (architecture.net == Net::hicsr) add_hicsr(build);
  if (architecture.net == Net::hicplus) add_hicplus(build);
  if (architecture.net == Net::loopenhance) add_loopenhance(build);
  return std::move(build.model);
}

Model untrained_discriminator(Net net, std::uint64_t seed) {
  TileBuilder build{{{}, random_stream(seed, 1)}, net == Net::deephic ? 0 : 0.02};
  for (int at = 0, inputs = 1; const auto [outputs, kernel, biased, normed] : critic_layers(net)) {
    build.conv(std::format("conv{}", at), std::exchange(inputs, outputs), outputs, kernel, biased);
    if (normed) build.norm(std::format("norm{}", at), outputs);
    ++at;
  }
  return std::move(build.model);
}

Model untrained_autoencoder(std::uint64_t seed) {
  TileBuilder build{{{}, random_stream(seed, 2)}};
  for (int at = 0; at < 5; ++at) {
    build.conv(std::format("encoder{}", at), at == 0 ? 1 : 64, 64);
    build.transposed(std::format("decoder{}", at), 64, at == 4 ? 1 : 64, 3);
  }
  return std::move(build.model);
}

std::optional<Architecture> recognise(const Model& model) {
  const Architecture likely = likely_architecture(model);
  return have_same_shapes(model, untrained_generator(likely, 0)) ? std::optional(likely) : std::nullopt;
}

int vgg_depth(Net net) {
  if (net == Net::schicedrn) return 19;
  return net == Net::deephic ? 16 : 0;
}

std::vector<std::vector<int>> vgg_stages(int depth) {
  if (depth == 16) return {{0, 2}, {5, 7}, {10, 12, 14}, {17, 19, 21}, {24, 26, 28}};
  return {{0, 2}, {5, 7}, {10, 12, 14, 16}, {19, 21, 23, 25}, {28, 30, 32, 34}};
}

Model vgg_features(Model whole, Net net) {
  if (vgg_depth(net) == 0) throw UserError(std::format("The loss of {} has no VGG term.", name_of(net)));
  Model features{.hash = whole.hash};
  for (std::int64_t inputs = 3; const std::vector<int>& stage : vgg_stages(vgg_depth(net))) {
    for (const int layer : stage) {
      const std::string name = std::format("features.{}", layer);
      const Weights& kernel = features.weights[name + ".weight"] = std::move(whole.weights[name + ".weight"]);
      const Weights& bias = features.weights[name + ".bias"] = std::move(whole.weights[name + ".bias"]);
      const std::int64_t outputs = std::ssize(bias.values);
      if (bias.shape.size() != 1 ||
          kernel.shape != std::vector<std::int64_t>{outputs, std::exchange(inputs, outputs), 3, 3}) {
        throw UserError(std::format(
            "These are not the weights of VGG{}, which {} needs. Give torchvision's or timm's file.",
            vgg_depth(net), name_of(net)));
      }
    }
  }
  return features;
}

}  // namespace hiclens
