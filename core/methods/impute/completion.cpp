#include "methods/impute/completion.hpp"

#include <atomic>
#include "methods/neural/backend.hpp"

namespace hiclens {
namespace {

/// `solve(tables, device, job)`.
template <typename Solve>
FitPtr on_device(const MethodSettings& settings, const Job& job, Solve solve) {
  // Apple's GPUs have no double precision.
  const bool on_gpu = choose_device(neural_backend(), settings.hardware.device, job) == Device::cuda;
  const auto has_gpu = std::make_shared<std::atomic<bool>>(on_gpu);
  const auto impute = [has_gpu, solve](CountTables tables, const Job& part) {
    return with_cpu_fallback({*has_gpu ? Device::cuda : Device::cpu}, part, [&](Hardware hardware) {
      if (hardware.device == Device::cpu) *has_gpu = false;
      return solve(tables, hardware.device, part);
    });
  };
  return block_fit(settings,
                   {impute, on_gpu ? 3e7 : 1.6e6, [has_gpu] { return *has_gpu ? "GPU (CUDA)" : "CPU"; }});
}

}  // namespace

Method mcimpute_method() {
  return with_blocks(
      {.name = "mcimpute",
       .label = "McImpute",
       .summary = "Takes every zero for missing, and completes the table of pairs by cells to "
                  "a low rank (Mongia et al. 2019). The best of the five in Han, Xie and Lin (2021).",
       .cost = 130,
       .uses_device = true,
       .prepare = [](const MethodSettings& settings, const Job& job) {
         return on_device(settings, job, [](CountTables tables, Device device, const Job& part) {
           return matrix_completion().mcimpute(tables, device, part);
         });
       }});
}

Method scrmd_method() {
  return with_blocks(
      {.name = "scrmd",
       .label = "scRMD",
       .summary = "Splits the table of pairs by cells into a part of low rank and sparse dropouts (Chen et "
                  "al. 2020).",
       .parameters = {{"scaling",
                       "Input",
                       "Logs of counts per million as published, logs at the median depth, or raw counts.",
                       0,
                       0,
                       2,
                       Parameter::Kind::whole,
                       {"cpm", "median", "raw"}}},
       .cost = 70,
       .uses_device = true,
       .prepare = [](const MethodSettings& settings, const Job& job) {
         const auto input = static_cast<ScRmdInput>(static_cast<int>(settings.parameters.at("scaling")));
         return on_device(settings, job, [input](CountTables tables, Device device, const Job& part) {
           return matrix_completion().scrmd(tables, input, device, part);
         });
       }});
}

Method scrabble_method() {
  return with_blocks(
      {.name = "scrabble",
       .label = "SCRABBLE",
       .summary = "Completes the table to a low rank while keeping its mean near a bulk map, if one is given "
                  "(Peng et al. 2019). With its defaults it often imputes nothing.",
       .parameters = {{"alpha", "Weight of the rank", "The higher, the lower the rank.", 1, 1e-6, 1e6},
                      {"beta", "Weight of the bulk map",
                       "How closely the mean over cells must follow the bulk map.", 1e-6, 0, 1e3},
                      {"gamma", "Step",
                       "The solver's weight. Alpha over this is what singular values are lowered by.", 1e-4,
                       1e-6, 1e3}},
       .cost = 120,
       .takes_bulk = true,
       .uses_device = true,
       .prepare = [](const MethodSettings& settings, const Job& job) {
         const ScrabbleSettings own{settings.parameters.at("alpha"),
                                    settings.bulk ? settings.parameters.at("beta") : 0,
                                    settings.parameters.at("gamma")};
         return on_device(settings, job, [own](CountTables tables, Device device, const Job& part) {
           return matrix_completion().scrabble(tables, own, device, part);
         });
       }});
}

}  // namespace hiclens
