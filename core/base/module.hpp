#pragma once

#include <cstdint>

namespace hiclens {

/// Code on a large library, which is loaded on first use. LibTorch takes half a second.
enum class Module : std::uint8_t { blas, torch };

[[nodiscard]] void* module_function(Module module, const char* name);

/// The object that the module's function `name` returns.
template <typename Interface>
[[nodiscard]] const Interface& from_module(Module module, const char* name) {
  static const Interface* const object =
      reinterpret_cast<const Interface* (*)()>(module_function(module, name))();
  return *object;
}

}  // namespace hiclens
