#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace hiclens {

enum class Device : std::uint8_t { automatic, cpu, cuda, mps };

/// `automatic` is bfloat16 on a processor that has it, on CUDA TF32 (bfloat16 in training), and otherwise
/// float32.
enum class Precision : std::uint8_t { automatic, float32 };

struct Hardware {
  Device device = Device::automatic;
  Precision precision = Precision::automatic;
};

inline std::map<std::string, Device> device_names() {
  return {{"auto", Device::automatic}, {"cpu", Device::cpu}, {"cuda", Device::cuda}, {"mps", Device::mps}};
}

}  // namespace hiclens
