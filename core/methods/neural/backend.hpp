#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <variant>

#include "contacts/tiles.hpp"
#include "methods/device.hpp"
#include "methods/model.hpp"
#include "methods/neural/lens_input.hpp"

namespace hiclens {

/// Trained weights on one device. Safe to run from many threads; each run uses only its own.
class Network {
 public:
  virtual ~Network() = default;

  /// Lens: expected contacts for `rows` and `distances`, which lie inside the input's window.
  [[nodiscard]] virtual Band run(const lens::Input& input, BinRange rows, BinRange distances) const = 0;
  /// The published networks: one tile for each of `inputs`.
  [[nodiscard]] virtual std::vector<Tile> run(std::span<const Tile> inputs, const Job& job) const = 0;
  /// How many tiles at a time suit its device.
  [[nodiscard]] virtual std::size_t tiles_per_run() const { return 4; }
  /// "CPU (bfloat16)", "GPU (CUDA)".
  [[nodiscard]] virtual std::string device() const = 0;
};

using Example = std::variant<lens::Example, TileExample>;
/// A loss's terms before weighting, by name, and under "loss" their weighted sum.
using Losses = std::map<std::string, double>;

/// What a published network's loss uses besides the tiles.
struct LossParts {
  bool adversarial = false;
  /// Without it the perceptual term is left out.
  std::shared_ptr<const Model> vgg;
};

class Training {
 public:
  virtual ~Training() = default;

  /// One update, at `rate` (0 to 1) of the full learning rate. If the loss is not finite the
  /// weights stay as they were.
  virtual Losses step(std::span<const Example> batch, double rate, const Job& job) = 0;
  /// An update of what the loss needs trained beforehand: HiCSR's autoencoder.
  virtual Losses prelude_step(std::span<const Example> /*batch*/, const Job& /*job*/) { return {}; }
  [[nodiscard]] virtual Model model() const = 0;
  /// The model and all else that resuming needs, the latter under names such as "momentum/…".
  [[nodiscard]] virtual Model state() const = 0;
};

class NeuralBackend {
 public:
  virtual ~NeuralBackend() = default;

  [[nodiscard]] virtual bool has(Device device) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Network> load(const Model& model, Hardware hardware) const = 0;
  /// `start` is a model or a state.
  [[nodiscard]] virtual std::unique_ptr<Training> train(const Model& start, const LossParts& parts,
                                                        Hardware hardware) const = 0;
};

[[nodiscard]] const NeuralBackend& neural_backend();

/// The GPU asked for if it is there, otherwise the CPU. Never `automatic`.
[[nodiscard]] Device choose_device(const NeuralBackend& backend, Device wanted, const Job& job);

/// Runs `work(hardware)` on the chosen device and, if a GPU fails, says so and runs it on the CPU.
template <typename Work>
auto with_cpu_fallback(Hardware hardware, const Job& job, Work work) {
  try {
    return work(hardware);
  } catch (const Cancelled&) {
    throw;
  } catch (const UserError&) {
    throw;
  } catch (const std::exception& error) {
    if (hardware.device == Device::cpu) throw;
    const std::string_view reason = error.what();
    job.notice("The GPU failed or is full (" + std::string(reason.substr(0, reason.find_first_of(".\n"))) +
               "). Carrying on with the CPU.");
    return work(Hardware{Device::cpu, hardware.precision});
  }
}

/// A model on the chosen device. If its GPU fails, it says so once and stays on the CPU.
class PlacedNetwork {
 public:
  PlacedNetwork(const NeuralBackend& backend, std::shared_ptr<const Model> model, Hardware hardware,
                const Job& job);

  /// Returns `work(network)`.
  template <typename Work>
  auto use(const Job& job, Work work) const {
    return with_cpu_fallback(current_hardware(), job, [&](Hardware hardware) { return work(*on(hardware)); });
  }
  [[nodiscard]] std::string device() const { return on(current_hardware())->device(); }

 private:
  [[nodiscard]] Hardware current_hardware() const;
  std::shared_ptr<const Network> on(Hardware hardware) const;

  const NeuralBackend& backend_;
  std::shared_ptr<const Model> model_;
  mutable std::mutex mutex_;
  mutable Hardware hardware_;
  mutable std::shared_ptr<const Network> network_;
};

}  // namespace hiclens
