#include "base/torch_module.hpp"

#include <dlfcn.h>

#include "base/error.hpp"
#include "base/installation.hpp"

namespace hiclens {

void* torch_module_function(const char* name) {
  const std::filesystem::path file = library_folder() / HICLENS_NEURAL_MODULE;
  void* module = dlopen(file.c_str(), RTLD_LAZY);
  void* function = module != nullptr ? dlsym(module, name) : nullptr;
  if (function == nullptr) {
    refuse_file(file, std::string("the neural network library cannot be loaded (") + dlerror() + ")",
                "Install HiCLens again, or use the Gaussian method");
  }
  return function;
}

}  // namespace hiclens
