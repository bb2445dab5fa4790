#include "methods/neural/lens.hpp"

#include "methods/local_totals.hpp"
#include "methods/neural/lens_model.hpp"

namespace hiclens {
namespace {

/// Rows shown to the network past a chromosome's ends. In training there were up to 32.
constexpr Bin overhang = 8;

Bin rounded_up(Bin bins, Bin step) { return (bins + step - 1) / step * step; }

class LensFit final : public Fit {
 public:
  LensFit(const NeuralBackend& backend, const MethodSettings& settings, const Job& job)
      : network_(backend, settings.model, settings.hardware, job) {}

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange wanted, BinCount reach,
                             const Job& job) const override {
    const int chromosome = cell.map->bins().chromosome_of(wanted.begin);
    const BinRange whole = cell.map->bins().of(chromosome);
    const BinRange rows = whole.within(wanted.widened(local_totals_context, local_totals_context));
    const Bin first = rows.begin - ((rows.begin - whole.begin) % lens::alignment);
    // Few distinct heights mean few convolution kernels for oneDNN to compile.
    const BinRange padded{first, first + rounded_up(rows.end - first, 128)};
    const BinRange shown{whole.begin - overhang,
                         whole.begin + rounded_up(whole.size(), lens::alignment) + overhang};
    const BinRange distances = BinRange{0, rounded_up(reach, lens::alignment)}.widened(
        lens::distance_context, lens::distance_context);
    const lens::Input input = lens::make_input(
        cell, chromosome, padded.widened(lens::row_context, lens::row_context).within(shown), distances, job);
    Band band =
        network_.use(job, [&](const Network& network) { return network.run(input, rows, {1, reach}); });
    const std::vector<float> mask = lens::usable_mask(cell, chromosome, rows.widened(0, reach));
    for (Bin row = 0; row < rows.size() && reach > 1; ++row) {
      float* values = &band.at(rows.begin + row, 1);
      for (BinCount distance = 1; distance < reach; ++distance)
        values[distance - 1] *= mask[row] * mask[row + distance];
    }
    return with_local_totals(band, input.counts, wanted);
  }

  [[nodiscard]] std::string device() const override { return network_.device(); }

 private:
  PlacedNetwork network_;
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
      .model = "lens",
      .trainer = Trainer{
          .untrained = [](const Architecture& /*fixed*/,
                          std::uint64_t seed) { return lens::untrained_model(lens::default_channels, seed); },
          .check = [](const Model& model) { lens::check_model(model); }},
      .null_method = "lens",
      .uses_device = true,
      .prepare = [](const MethodSettings& settings,
                    const Job& job) { return prepare_lens(neural_backend(), settings, job); },
  };
}

}  // namespace hiclens
