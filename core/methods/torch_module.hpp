#pragma once

namespace hiclens {

/// The address of a function of the module that holds all code built on LibTorch. The module is
/// loaded on first use, since that takes half a second.
[[nodiscard]] void* torch_module_function(const char* name);

/// The object that the module's function `name` returns.
template <typename Interface>
[[nodiscard]] const Interface& from_torch_module(const char* name) {
  static const Interface* const object =
      reinterpret_cast<const Interface* (*)()>(torch_module_function(name))();
  return *object;
}

}  // namespace hiclens
