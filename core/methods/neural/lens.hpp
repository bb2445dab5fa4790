#pragma once

#include "methods/method.hpp"
#include "methods/neural/backend.hpp"

namespace hiclens {

[[nodiscard]] Method lens_method();

/// Lens on a given backend. If its GPU fails, it says so once and carries on with the CPU.
[[nodiscard]] FitPtr prepare_lens(const NeuralBackend& backend, const MethodSettings& settings,
                                  const Job& job);

}  // namespace hiclens
