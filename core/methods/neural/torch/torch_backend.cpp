#include <ATen/Context.h>
#include <c10/core/InferenceMode.h>

#include <array>

#include "base/compiler.hpp"
#include "methods/neural/torch/lens_network.hpp"
#include "methods/neural/torch/tile_networks.hpp"
#include "methods/neural/torch/winograd.hpp"

namespace hiclens::neural {
namespace {

/// Without these instructions bfloat16 is emulated, and slower than float32.
bool processor_has_bfloat16() {
#ifdef __x86_64__
  return at::hasMKLDNN() && HICLENS_CPU_HAS_BFLOAT16;
#else
  return false;
#endif
}

Placement placement_of(Hardware hardware) {
  const bool may_round = hardware.precision == Precision::automatic;
  if (hardware.device == Device::mps) return {at::kMPS, at::kFloat};
  if (hardware.device == Device::cuda) {
    at::globalContext().setAllowTF32CuDNN(may_round);
    return {at::kCUDA, at::kFloat};
  }
  return {at::kCPU, may_round && processor_has_bfloat16() ? at::kBFloat16 : at::kFloat};
}

class TorchNetwork final : public Network {
 public:
  TorchNetwork(const Model& model, Placement placement)
      : net_(net_named(model.method)), placement_(placement) {
    use_one_thread();
    weights_ = to_tensors(model, placement.device);
    for (auto& [name, value] : weights_) {
      if (net_ != Net::schicedrn || !placement.device.is_cpu() || !suits_winograd(value)) continue;
      value = winograd_kernel(value);
      placement_.type = at::kFloat;
    }
    weights_ = cast_to(weights_, placement_.type);
  }

  [[nodiscard]] std::vector<Tile> run(std::span<const Tile> inputs, const Job& job) const override {
    use_one_thread();
    const c10::InferenceMode without_gradients;
    std::vector<Tile> outputs(inputs.size());
    images_of(outputs).copy_(
        generate(net_.value(), weights_, images_of(inputs).to(placement_.device), Norms::stored, job));
    return outputs;
  }

  [[nodiscard]] std::size_t tiles_per_run() const override { return placement_.device.is_cpu() ? 2 : 64; }

  [[nodiscard]] Band run(const lens::Input& input, BinRange rows, BinRange distances) const override {
    use_one_thread();
    const c10::InferenceMode without_gradients;
    const auto in_window = [](BinRange part, BinRange window) {
      return BinRange{part.begin - window.begin, part.end - window.begin};
    };
    const at::Tensor rates =
        lens_forward(weights_, LensBatch(std::array{&input}, placement_),
                     in_window(rows, input.counts.rows()), in_window(distances, input.counts.distances()));
    Band band(rows, distances);
    view_of(band.values(), rates.sizes()).copy_(rates);
    return band;
  }

  [[nodiscard]] std::string device() const override {
    if (placement_.device.is_cpu()) return placement_.type == at::kBFloat16 ? "CPU (bfloat16)" : "CPU";
    return placement_.device.is_cuda() ? "GPU (CUDA)" : "GPU (MPS)";
  }

 private:
  std::optional<Net> net_;
  Placement placement_;
  Tensors weights_;
};

class TorchBackend final : public NeuralBackend {
 public:
  [[nodiscard]] bool has(Device device) const override {
    if (device == Device::cuda) return at::hasCUDA();
    return device != Device::mps || at::hasMPS();
  }

  [[nodiscard]] std::unique_ptr<Network> load(const Model& model, Hardware hardware) const override {
    return std::make_unique<TorchNetwork>(model, placement_of(hardware));
  }

  [[nodiscard]] std::unique_ptr<Training> train(const Model& start, const LossParts& parts,
                                                Hardware hardware) const override {
    Placement placement = placement_of(hardware);
    // Mixed precision: the weights and their moments stay in float32.
    if (placement.device.is_cuda() && hardware.precision == Precision::automatic)
      placement.type = at::kBFloat16;
    return net_named(start.method) ? start_tile_training(start, parts, placement)
                                   : start_lens_training(start, placement);
  }
};

}  // namespace
}  // namespace hiclens::neural

HICLENS_EXPORT const hiclens::NeuralBackend* hiclens_neural_backend() {
  static const hiclens::neural::TorchBackend backend;
  return &backend;
}
