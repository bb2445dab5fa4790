#include "enhance/neural/lens.hpp"

#include <mutex>

#include "enhance/local_totals.hpp"
#include "enhance/neural/lens_model.hpp"

namespace hiclens {
namespace {

Bin aligned_up(Bin bins) { return (bins + lens::alignment - 1) / lens::alignment * lens::alignment; }

class LensFit final : public Fit {
 public:
  LensFit(const NeuralBackend& backend, const MethodSettings& settings, const Job& job)
      : backend_(backend),
        model_(settings.model),
        hardware_{choose_device(backend, settings.hardware.device, job), settings.hardware.precision} {
    with_cpu_fallback(hardware_, job, [this](Hardware hardware) { return network_on(hardware); });
  }

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange wanted, Bin reach,
                             const Job& job) const override {
    const int chromosome = cell.map->bins().chromosome_of(wanted.begin);
    const BinRange rows =
        cell.map->bins().of(chromosome).within(wanted.widened(local_totals_context, local_totals_context));
    const Bin first = rows.begin - ((rows.begin - cell.map->bins().of(chromosome).begin) % lens::alignment);
    // Few distinct heights mean few convolution kernels for oneDNN to compile.
    constexpr Bin height_step = 128;
    const BinRange padded{first, first + ((rows.end - first + height_step - 1) / height_step * height_step)};
    const BinRange distances =
        BinRange{0, aligned_up(reach)}.widened(lens::distance_context, lens::distance_context);
    const lens::Input input = lens::make_input(
        cell, chromosome, padded.widened(lens::row_context, lens::row_context), distances, job);

    Band band = with_cpu_fallback(current_hardware(), job, [&](Hardware hardware) {
      return network_on(hardware)->run(input, rows, {1, reach});
    });
    const std::vector<float> mask = lens::usable_mask(cell, chromosome, rows.widened(0, reach));
    for (Bin row = 0; row < rows.size(); ++row) {
      float* values = &band.at(rows.begin + row, 1);
      for (Bin distance = 1; distance < reach; ++distance)
        values[distance - 1] *= mask[row] * mask[row + distance];
    }
    return with_local_totals(band, input.counts, wanted);
  }

  [[nodiscard]] std::string device() const override { return network_on(current_hardware())->device(); }

 private:
  [[nodiscard]] Hardware current_hardware() const {
    const std::scoped_lock lock(mutex_);
    return hardware_;
  }

  /// Once on the CPU, it stays there.
  std::shared_ptr<const Network> network_on(Hardware hardware) const {
    const std::scoped_lock lock(mutex_);
    if (hardware.device == Device::cpu && hardware_.device != Device::cpu) {
      hardware_ = hardware;
      network_.reset();
    }
    if (!network_) network_ = backend_.load(*model_, hardware_);
    return network_;
  }

  const NeuralBackend& backend_;
  std::shared_ptr<const Model> model_;
  mutable std::mutex mutex_;
  mutable Hardware hardware_;
  mutable std::shared_ptr<const Network> network_;
};

}  // namespace

FitPtr prepare_lens(const NeuralBackend& backend, const MethodSettings& settings, const Job& job) {
  lens::check_model(*settings.model);
  return std::make_shared<LensFit>(backend, settings, job);
}

Method lens_method() {
  return {
      .name = "lens",
      .label = "Lens",
      .summary =
          "A small neural network, trained to predict the contacts that an experiment missed. Where a "
          "cell shows no structure it draws none.",
      .learned = true,
      .prepare = [](const MethodSettings& settings,
                    const Job& job) { return prepare_lens(neural_backend(), settings, job); },
  };
}

}  // namespace hiclens
