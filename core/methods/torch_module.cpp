#include "methods/torch_module.hpp"

#include "base/error.hpp"
#include "base/installation.hpp"
#include "base/platform.hpp"

namespace hiclens {

void* torch_module_function(const char* name) {
  const std::filesystem::path file = library_folder() / HICLENS_NEURAL_MODULE;
  std::string failure;
  void* function = library_function(file, name, failure);
  if (function == nullptr) {
    refuse_file(file, "the neural network library cannot be loaded (" + failure + ")",
                "Install HiCLens again, or use the Gaussian method");
  }
  return function;
}

}  // namespace hiclens
