#include "base/module.hpp"

#include "base/error.hpp"
#include "base/installation.hpp"
#include "base/platform.hpp"

namespace hiclens {

void* module_function(Module module, const char* name) {
  const bool is_torch = module == Module::torch;
  const std::filesystem::path file =
      library_folder() / (is_torch ? HICLENS_NEURAL_MODULE : HICLENS_BLAS_MODULE);
  std::string failure;
  void* function = library_function(file, name, failure);
  if (function != nullptr) return function;
  if (!is_torch) refuse_file(file, "it cannot be loaded (" + failure + ")", "Install HiCLens again");
  refuse_file(file, "the neural network library cannot be loaded (" + failure + ")",
              "Install HiCLens again, or use the Gaussian method");
}

}  // namespace hiclens
