#pragma once

// The published networks as functions of their weights. Images are [batch][channel][height][width].

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "methods/neural/tile_models.hpp"
#include "methods/neural/torch/layers.hpp"

namespace hiclens::neural {

/// What batch norms do. While training they use the batch's own statistics, and may record them.
enum class Norms : std::uint8_t { stored, of_batch, recording };

/// [tiles][1][40][40] in float32, on the CPU.
[[nodiscard]] inline Tensor images_of(std::span<const Tile> tiles) {
  return view_of({tiles.front().data(), tiles.size() * tile_pixels}, {-1, 1, tile_side, tile_side});
}

/// These take and give float32, and compute in the type of the weights.
[[nodiscard]] Tensor generate(Net net, const Tensors& weights, const Tensor& input, Norms norms,
                              const Job& job);
/// Logits: how real each tile, or each part of it, looks.
[[nodiscard]] Tensor discriminate(Net net, const Tensors& weights, const Tensor& input);
[[nodiscard]] Tensor vgg_features_of(Net net, const Tensors& weights, const Tensor& input);
/// The outputs of the autoencoder's five encoder layers, before their ReLU.
[[nodiscard]] std::vector<Tensor> encode(const Tensors& weights, const Tensor& input);
[[nodiscard]] Tensor denoise(const Tensors& weights, const Tensor& input);

[[nodiscard]] std::unique_ptr<Training> start_tile_training(const Model& start, const LossParts& parts,
                                                            Placement placement);

}  // namespace hiclens::neural
