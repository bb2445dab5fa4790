#pragma once

// LibTorch lives in a module that is loaded on first use, since loading it takes half a second.

#include <memory>
#include <span>

#include "enhance/device.hpp"
#include "enhance/model.hpp"
#include "enhance/neural/lens_input.hpp"

namespace hiclens {

/// Trained weights on one device. Safe to run from many threads; each run uses only its own.
class Network {
 public:
  virtual ~Network() = default;

  /// Expected contacts for `rows` and `distances`, which lie inside the input's window.
  [[nodiscard]] virtual Band run(const lens::Input& input, BinRange rows, BinRange distances) const = 0;
  /// "CPU (bfloat16)", "GPU (CUDA)".
  [[nodiscard]] virtual std::string device() const = 0;
};

class Training {
 public:
  virtual ~Training() = default;

  /// One update, at `rate` (0 to 1) of the full learning rate. Returns the loss; if that is not
  /// finite the weights stay as they were.
  virtual double step(std::span<const lens::Example> batch, double rate, const Job& job) = 0;
  [[nodiscard]] virtual Model model() const = 0;
};

class NeuralBackend {
 public:
  virtual ~NeuralBackend() = default;

  [[nodiscard]] virtual bool has(Device device) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Network> load(const Model& model, Hardware hardware) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Training> train(const Model& start, Hardware hardware) const = 0;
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

}  // namespace hiclens
