#pragma once

// The shapes of ScHiCEDRN and its four baselines, apart from any tensor library. Tensors have the
// names that the authors' checkpoints give them. docs/networks.md describes the networks.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "methods/model.hpp"

namespace hiclens {

enum class Net : std::uint8_t { schicedrn, deephic, hicsr, hicplus, loopenhance };

/// The method's name.
[[nodiscard]] std::string name_of(Net net);
[[nodiscard]] std::optional<Net> net_named(const std::string& method);

struct Architecture {
  static constexpr int most_blocks = 128;
  static constexpr int widest = 512;

  Net net = Net::schicedrn;
  /// The rest is ScHiCEDRN's alone.
  int blocks = 32;
  int width = 256;
  /// As the article has it: two convolutions a block and no long skip. The authors' code uses one twice.
  bool as_described = false;

  bool operator==(const Architecture&) const = default;
  /// "32 blocks of 32 channels (reduced)"; empty for the other networks.
  [[nodiscard]] std::string describe() const;
};

[[nodiscard]] Model untrained_generator(const Architecture& architecture, std::uint64_t seed);
/// Empty for the networks that have none.
[[nodiscard]] Model untrained_discriminator(Net net, std::uint64_t seed);
/// HiCSR's.
[[nodiscard]] Model untrained_autoencoder(std::uint64_t seed);

/// Nothing unless the tensors are exactly those of one of the generators.
[[nodiscard]] std::optional<Architecture> recognise(const Model& model);

/// Which VGG the network's loss uses: 19, 16, or 0 for none.
[[nodiscard]] int vgg_depth(Net net);
/// The convolutions of a torchvision or timm VGG. Refuses weights of another depth than the network needs.
[[nodiscard]] Model vgg_features(Model whole, Net net);
/// The numbers of the convolutions in `features`, stage by stage. Each stage ends in a pooling.
[[nodiscard]] std::vector<std::vector<int>> vgg_stages(int depth);

}  // namespace hiclens
