#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "methods/neural/torch/learner.hpp"
#include "methods/neural/torch/tile_networks.hpp"

namespace hiclens::neural {
namespace {

constexpr double autoencoder_noise = 0.1;

struct TermWeights {
  double vgg = 0;
  double variation = 0;
  double adversarial = 0;
};

TermWeights weights_for(Net net) {
  if (net == Net::schicedrn) return {0.001, 2e-8, 0.002};
  if (net == Net::deephic) return {0.006, 2e-8, 0.001};
  return {.adversarial = net == Net::hicsr ? 0.0025 : 0};
}

/// Adam's. The published rates suit runs of days; these suit minutes, and at ScHiCEDRN's full width it is
/// about the published 1e-4.
double rate_for(Net net, const Model& model) {
  if (net == Net::schicedrn)
    return 1e-3 * std::min(1.0, 32.0 / static_cast<double>(model.weights.at("head.bias").values.size()));
  return net == Net::hicsr ? 2e-4 : 1e-3;
}

Tensor total_variation(const Tensor& images) {
  return 2 * (at::diff(images, 1, 2).square().mean() + at::diff(images, 1, 3).square().mean());
}

Tensor jaccard_loss(const Tensor& output, const Tensor& target) {
  const Tensor both = (output != 0).logical_and(target != 0);
  return 1 - (((at::minimum(output, target) * both).sum() + 100) /
              ((at::maximum(output, target) * both).sum() + 100));
}

/// How the log of the 4 × 4 means along the diagonal changes from four of them to the next four; 0 where one
/// is empty.
Tensor insulation_slopes(const Tensor& images) {
  const Tensor means = at::avg_pool2d(images, 4, 1).diagonal(0, 2, 3);
  const Tensor spans = means.clamp_min(1e-30).log2().unfold(2, 4, 1).mean(3);
  const std::int64_t count = spans.size(2) - 4;
  return (spans.narrow(2, 4, count) - spans.narrow(2, 0, count)) * (means > 0).unfold(2, 8, 1).all(3);
}

Tensor cross_entropy(const Tensor& logits, double truth) {
  return at::binary_cross_entropy_with_logits(logits, at::full_like(logits, truth));
}

class TileTraining final : public Training {
 public:
  TileTraining(const Model& start, const LossParts& parts, Placement placement)
      : net_(net_named(start.method).value()),
        placement_(placement),
        generator_(start, "", placement, {rate_for(net_, start)}),
        // A shard of the published generator takes a second a tile, and a cancel waits for it.
        largest_shard_(net_ == Net::schicedrn && start.weights.at("head.bias").values.size() > 128 ? 1 : 4) {
    if (parts.adversarial) discriminator_.emplace(start, "discriminator/", placement, Optimiser{1e-4});
    if (net_ == Net::hicsr) autoencoder_.emplace(start, "autoencoder/", placement, Optimiser{1e-3});
    if (parts.vgg) vgg_ = cast_to(to_tensors(*parts.vgg, placement.device), placement.type);
  }

  Losses step(std::span<const Example> batch, double rate, const Job& job) override {
    std::vector<Shard> shards = cut(batch, job);
    const auto forward = [&](std::size_t at) {
      shards[at].output = generate(net_, generator_.weights(), shards[at].input,
                                   at == 0 ? Norms::recording : Norms::of_batch, job);
    };
    Losses critic;
    if (discriminator_) {
      critic = discriminator_->learn(
          shards.size(),
          [&](std::size_t at) {
            forward(at);
            return ShardLoss{discriminator_loss(shards[at]) * shards[at].share};
          },
          rate, job);
      if (!std::isfinite(critic["loss"])) return critic;
    }
    Losses losses = generator_.learn(
        shards.size(),
        [&](std::size_t at) {
          if (!discriminator_) forward(at);
          return generator_loss(std::exchange(shards[at], {}));
        },
        rate, job);
    if (discriminator_) losses["discriminator"] = critic["loss"];
    return losses;
  }

  Losses prelude_step(std::span<const Example> batch, const Job& job) override {
    std::vector<Shard> shards = cut(batch, job);
    for (Shard& shard : shards) {
      std::vector<float> noise(shard.target.numel());
      for (float& value : noise) value = static_cast<float>(normal(random_, 0, 1));
      shard.input =
          shard.target.add(view_of(noise, shard.target.sizes()).to(placement_.device), autoencoder_noise);
    }
    return autoencoder_->learn(
        shards.size(),
        [&](std::size_t at) {
          return ShardLoss{
              at::mse_loss(denoise(autoencoder_->weights(), shards[at].input), shards[at].target) *
              shards[at].share};
        },
        1, job);
  }

  [[nodiscard]] Model model() const override {
    Model model;
    generator_.save_weights(model);
    return model;
  }

  [[nodiscard]] Model state() const override {
    Model state;
    generator_.save_state(state);
    if (discriminator_) discriminator_->save_state(state);
    if (autoencoder_) autoencoder_->save_state(state);
    return state;
  }

 private:
  struct Shard {
    Tensor input;
    Tensor target;
    /// Of the batch.
    double share = 0;
    Tensor output;
  };

  [[nodiscard]] std::vector<Shard> cut(std::span<const Example> batch, const Job& job) const {
    std::vector<Shard> shards;
    for (const std::span<const Example> examples : shards_of(batch, largest_shard_, placement_, job)) {
      const auto stacked = [&](Tile TileExample::* part) {
        std::vector<Tile> tiles;
        for (const Example& example : examples) tiles.push_back(std::get<TileExample>(example).*part);
        return images_of(tiles).to(placement_.device, at::kFloat, false, true);
      };
      shards.push_back({stacked(&TileExample::input), stacked(&TileExample::target),
                        static_cast<double>(examples.size()) / static_cast<double>(batch.size())});
    }
    return shards;
  }

  [[nodiscard]] Tensor discriminator_loss(const Shard& shard) const {
    return cross_entropy(discriminate(net_, discriminator_->weights(), shard.target), 1) +
           cross_entropy(discriminate(net_, discriminator_->weights(), shard.output.detach()), 0);
  }

  [[nodiscard]] Tensor feature_loss(const Tensor& output, const Tensor& target) const {
    const Tensors weights = autoencoder_->frozen();
    const std::vector<Tensor> wanted = encode(weights, target);
    std::vector<Tensor> errors;
    for (const Tensor& found : encode(weights, output))
      errors.push_back(at::mse_loss(found.to(at::kFloat), wanted[errors.size()].to(at::kFloat)));
    return at::stack(errors).sum();
  }

  [[nodiscard]] ShardLoss generator_loss(const Shard& shard) const {
    const Tensor& output = shard.output;
    const Tensor& target = shard.target;
    const TermWeights weights = weights_for(net_);
    ShardLoss total{at::zeros({}, output.options())};
    const auto add = [&](const char* name, const Tensor& term, double weight = 1) {
      total.terms[name] = term.detach() * shard.share;
      total.loss = total.loss.add(term, weight * shard.share);
    };
    if (net_ == Net::hicsr) {
      add("l1", at::l1_loss(output, target));
      add("feature", feature_loss(output, target));
    } else {
      add("mse", at::mse_loss(output, target));
    }
    if (net_ == Net::loopenhance) {
      add("jaccard", jaccard_loss(output, target));
      add("insulation", at::mse_loss(insulation_slopes(output), insulation_slopes(target)));
    }
    if (!vgg_.empty())
      add("vgg", at::mse_loss(vgg_features_of(net_, vgg_, output), vgg_features_of(net_, vgg_, target)),
          weights.vgg);
    if (weights.variation > 0) add("variation", total_variation(output), weights.variation);
    if (discriminator_) {
      const Tensor logits = discriminate(net_, discriminator_->frozen(), output);
      add("adversarial", net_ == Net::hicsr ? cross_entropy(logits, 1) : 1 - logits.sigmoid().mean(),
          weights.adversarial);
    }
    return total;
  }

  Net net_;
  Placement placement_;
  Learner generator_;
  std::size_t largest_shard_;
  std::optional<Learner> discriminator_;
  std::optional<Learner> autoencoder_;
  Tensors vgg_;
  Random random_;
};

}  // namespace

std::unique_ptr<Training> start_tile_training(const Model& start, const LossParts& parts,
                                              Placement placement) {
  return std::make_unique<TileTraining>(start, parts, placement);
}

}  // namespace hiclens::neural
