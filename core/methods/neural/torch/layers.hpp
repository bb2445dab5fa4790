#pragma once

#include <map>
#include <string>

#include "methods/neural/backend.hpp"
#include "methods/torch/tensors.hpp"

namespace hiclens::neural {

using Tensors = std::map<std::string, Tensor>;
inline constexpr auto channels_last = at::MemoryFormat::ChannelsLast;

/// Where tensors live, and the type in which convolutions run.
struct Placement {
  at::Device device = at::kCPU;
  at::ScalarType type = at::kFloat;
};

/// Float32 copies of the weights named `prefix` and then a name without a slash, under that name.
/// Convolution kernels are channels-last.
[[nodiscard]] inline Tensors to_tensors(const Model& model, at::Device device,
                                        const std::string& prefix = {}) {
  Tensors tensors;
  for (const auto& [name, weights] : model.weights) {
    if (!name.starts_with(prefix) || name.find('/', prefix.size()) != std::string::npos) continue;
    const auto layout = weights.shape.size() == 4 ? channels_last : at::MemoryFormat::Contiguous;
    tensors[name.substr(prefix.size())] = view_of(weights.values, weights.shape).clone(layout).to(device);
  }
  return tensors;
}

/// Batch norms stay in float32.
[[nodiscard]] inline Tensors cast_to(const Tensors& tensors, at::ScalarType type) {
  Tensors cast;
  for (const auto& [name, value] : tensors) {
    cast[name] = tensors.contains(name.substr(0, name.rfind('.')) + ".running_mean") ? value : value.to(type);
  }
  return cast;
}

}  // namespace hiclens::neural
