#include "enhance/neural/backend.hpp"

#include <dlfcn.h>

#include "base/installation.hpp"

namespace hiclens {

const NeuralBackend& neural_backend() {
  static const NeuralBackend* const backend = [] {
    const std::filesystem::path file = library_folder() / HICLENS_NEURAL_MODULE;
    void* module = dlopen(file.c_str(), RTLD_LAZY);
    void* entry = module != nullptr ? dlsym(module, "hiclens_neural_backend") : nullptr;
    if (entry == nullptr) {
      refuse_file(file, std::string("the neural network library cannot be loaded (") + dlerror() + ")",
                  "Install HiCLens again, or use the Gaussian method");
    }
    return reinterpret_cast<const NeuralBackend* (*)()>(entry)();
  }();
  return *backend;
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

}  // namespace hiclens
