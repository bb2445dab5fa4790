#pragma once

#include "methods/method.hpp"

namespace hiclens {

/// The baseline for methods over many cells.
[[nodiscard]] Method mixture_method();

}  // namespace hiclens
