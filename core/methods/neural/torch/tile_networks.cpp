#include "methods/neural/torch/tile_networks.hpp"

#include <format>

#include "methods/neural/torch/winograd.hpp"

namespace hiclens::neural {
namespace {

class TileLayers {
 public:
  explicit TileLayers(const Tensors& weights, Norms norms = Norms::of_batch)
      : weights_(weights), norms_(norms) {}

  [[nodiscard]] bool has(const std::string& layer) const {
    return weights_.contains(layer + ".bias") || weights_.contains(layer + ".weight");
  }
  [[nodiscard]] const Tensor& weight(const std::string& layer) const {
    return weights_.at(layer + ".weight");
  }

  [[nodiscard]] Tensor conv(const std::string& layer, const Tensor& input, std::int64_t padding = 1,
                            std::int64_t stride = 1) const {
    const Tensor& kernel = weight(layer);
    if (kernel.dim() == 3) return winograd_conv(input, kernel, *bias(layer));
    return at::conv2d(input.to(kernel.scalar_type()), kernel, bias(layer), stride, padding);
  }

  /// Padded by one. With a stride of two it doubles the sides.
  [[nodiscard]] Tensor transposed(const std::string& layer, const Tensor& input,
                                  std::int64_t stride = 1) const {
    const std::int64_t extra = stride == 2 ? weight(layer).size(2) % 2 : 0;
    return at::conv_transpose2d(input, weight(layer), bias(layer), stride, 1, extra);
  }

  [[nodiscard]] Tensor norm(const std::string& layer, const Tensor& input) const {
    const auto statistic = [&](const char* name) {
      return norms_ == Norms::of_batch ? std::nullopt : std::optional(weights_.at(layer + name));
    };
    return at::batch_norm(input, weight(layer), bias(layer), statistic(".running_mean"),
                          statistic(".running_var"), norms_ != Norms::stored, 0.1, 1e-5, true);
  }

  [[nodiscard]] Tensor normed_blocks(const std::string& name, Tensor state,
                                     Tensor (*activation)(const Tensor&), const Job& job) const {
    for (int at = 0; has(std::format("{}.{}.conv1", name, at)); ++at) {
      job.check();
      const std::string block = std::format("{}.{}.", name, at);
      state =
          state + norm(block + "bn2",
                       conv(block + "conv2", activation(norm(block + "bn1", conv(block + "conv1", state)))));
    }
    return state;
  }

  [[nodiscard]] Tensor double_conv(const std::string& name, const Tensor& input) const {
    const std::string unit = name + ".double_conv.";
    return norm(unit + "4", conv(unit + "3", norm(unit + "1", conv(unit + "0", input)).relu_())).relu_();
  }

 private:
  [[nodiscard]] std::optional<Tensor> bias(const std::string& layer) const {
    const auto found = weights_.find(layer + ".bias");
    return found == weights_.end() ? std::nullopt : std::optional(found->second);
  }

  const Tensors& weights_;
  Norms norms_;
};

Tensor schicedrn(const TileLayers& layers, const Tensor& input, const Job& job) {
  const Tensor head = layers.conv("head", input).contiguous(channels_last);
  Tensor state = head;
  for (int at = 0;; ++at) {
    job.check();
    const std::string block = std::format("body.{}", at);
    const bool tied = layers.has(block + ".res_conv");
    if (!tied && !layers.has(block + ".conv1")) {
      return layers.conv("tail", layers.has(block) ? layers.conv(block, state).add_(head) : state);
    }
    const Tensor inner = layers.conv(block + (tied ? ".res_conv" : ".conv1"), state).relu_();
    state = state.add(layers.conv(block + (tied ? ".res_conv" : ".conv2"), inner), 0.1);
  }
}

Tensor deephic(const TileLayers& layers, const Tensor& input, const Job& job) {
  const Tensor embedded = at::silu(layers.conv("conv1", input, 4));
  const Tensor state = layers.normed_blocks("resblocks", embedded, at::silu, job);
  return (layers.conv("conv3", at::silu(layers.norm("bn2", layers.conv("conv2", state))) + embedded, 4)
              .to(at::kFloat)
              .tanh() +
          1) /
         2;
}

/// Both HiCSR and HiCPlus shrink their input by this on every side.
constexpr std::int64_t margin = 6;

Tensor hicsr(const TileLayers& layers, const Tensor& input, const Job& job) {
  const Tensor embedded = layers.conv("pre_res_block.0", input, margin).relu_();
  Tensor state = layers.normed_blocks("res_blocks", embedded, at::relu, job);
  state = layers.norm("post_res_block.1", layers.conv("post_res_block.0", state)) + embedded;
  for (int at = 0; at < 5; ++at) state = layers.conv(std::format("final_block.{}", at), state, 0);
  return state.to(at::kFloat).tanh();
}

Tensor hicplus(const TileLayers& layers, const Tensor& input) {
  return layers.conv("conv3", layers.conv("conv2", layers.conv("conv1", input, margin).relu_(), 0).relu_(), 0)
      .relu_();
}

Tensor u_net(const TileLayers& layers, const Tensor& input, int level) {
  if (level > 4) return layers.double_conv("center", input);
  const Tensor skip = layers.double_conv(std::format("conv{}", level), input);
  const std::string up = std::format("up_concat{}", level);
  const Tensor below = layers.transposed(up + ".up", u_net(layers, at::max_pool2d(skip, 2), level + 1), 2);
  const std::int64_t lacking = skip.size(2) - below.size(2);
  return layers.double_conv(up + ".conv",
                            at::cat({at::constant_pad_nd(below, {0, lacking, 0, lacking}), skip}, 1));
}

}  // namespace

Tensor generate(Net net, const Tensors& weights, const Tensor& input, Norms norms, const Job& job) {
  const TileLayers layers(weights, norms);
  if (net == Net::schicedrn) return schicedrn(layers, input, job).to(at::kFloat);
  if (net == Net::deephic) return deephic(layers, input, job);
  if (net == Net::hicsr) return hicsr(layers, input, job);
  if (net == Net::hicplus) return hicplus(layers, input).to(at::kFloat);
  return layers.conv("final", u_net(layers, input, 1), 0).to(at::kFloat).sigmoid();
}

Tensor discriminate(Net net, const Tensors& weights, const Tensor& input) {
  const TileLayers layers(weights);
  Tensor state = input;
  for (int at = 0;; ++at) {
    const std::string conv = std::format("conv{}", at);
    const std::int64_t kernel = layers.weight(conv).size(2);
    const bool halves = net == Net::deephic ? at % 2 == 1 : kernel == 4;
    state = layers.conv(conv, state, kernel > 1 ? 1 : 0, halves ? 2 : 1);
    if (!layers.has(std::format("conv{}", at + 1))) break;
    if (const std::string norm = std::format("norm{}", at); layers.has(norm))
      state = layers.norm(norm, state);
    state = net == Net::deephic ? at::silu(state)
                                : at::leaky_relu(state, net == Net::schicedrn && at == 0 ? 0.01 : 0.2);
  }
  return net == Net::deephic ? state.to(at::kFloat).mean({2, 3}) : state.to(at::kFloat);
}

Tensor vgg_features_of(Net net, const Tensors& weights, const Tensor& input) {
  const TileLayers layers(weights);
  const auto stages = vgg_stages(vgg_depth(net));
  Tensor state = input.expand({-1, 3, -1, -1}).contiguous(channels_last);
  for (const std::vector<int>& stage : stages) {
    for (const int layer : stage) {
      state = layers.conv(std::format("features.{}", layer), state);
      if (net == Net::schicedrn && layer == stages.back().back()) return state.to(at::kFloat);
      state.relu_();
    }
    state = at::max_pool2d(state, 2);
  }
  return state.to(at::kFloat);
}

std::vector<Tensor> encode(const Tensors& weights, const Tensor& input) {
  const TileLayers layers(weights);
  std::vector<Tensor> features{layers.conv("encoder0", input, 1, 2)};
  for (int at = 1; at < 5; ++at)
    features.push_back(layers.conv(std::format("encoder{}", at), features.back().relu()));
  return features;
}

Tensor denoise(const Tensors& weights, const Tensor& input) {
  const TileLayers layers(weights);
  const std::vector<Tensor> features = encode(weights, input);
  Tensor state = features.back().relu();
  for (int at = 0; at < 4; ++at) {
    state = layers.transposed(std::format("decoder{}", at), state).relu();
    if (at % 2 == 0) state = (state + features[3 - at].relu()).relu();
  }
  return (layers.transposed("decoder4", state, 2).to(at::kFloat) + input).tanh();
}

}  // namespace hiclens::neural
