#pragma once

#include "methods/method.hpp"

namespace hiclens {

[[nodiscard]] Method gaussian_method();

}  // namespace hiclens
