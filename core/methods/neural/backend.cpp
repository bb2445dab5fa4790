#include "methods/neural/backend.hpp"

#include "base/module.hpp"

namespace hiclens {

const NeuralBackend& neural_backend() {
  return from_module<NeuralBackend>(Module::torch, "hiclens_neural_backend");
}

Device choose_device(const NeuralBackend& backend, Device wanted, const Job& job) {
  for (const Device gpu : {Device::cuda, Device::mps}) {
    if ((wanted == gpu || wanted == Device::automatic) && backend.has(gpu)) return gpu;
  }
  if (wanted == Device::cuda || wanted == Device::mps) {
    job.notice(std::string("No usable ") + (wanted == Device::cuda ? "CUDA" : "MPS") +
               " GPU was found. Using the CPU.");
  }
  return Device::cpu;
}

PlacedNetwork::PlacedNetwork(const NeuralBackend& backend, std::shared_ptr<const Model> model,
                             Hardware hardware, const Job& job)
    : backend_(backend),
      model_(std::move(model)),
      hardware_{choose_device(backend, hardware.device, job), hardware.precision} {
  with_cpu_fallback(hardware_, job, [this](Hardware tried) { return on(tried); });
}

Hardware PlacedNetwork::current_hardware() const {
  const std::scoped_lock lock(mutex_);
  return hardware_;
}

std::shared_ptr<const Network> PlacedNetwork::on(Hardware hardware) const {
  const std::scoped_lock lock(mutex_);
  if (hardware.device == Device::cpu && hardware_.device != Device::cpu) {
    hardware_ = hardware;
    network_.reset();
  }
  if (!network_) network_ = backend_.load(*model_, hardware_);
  return network_;
}

}  // namespace hiclens
