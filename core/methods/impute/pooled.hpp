#pragma once

#include "methods/method.hpp"

namespace hiclens {

[[nodiscard]] Method pooled_method();

}  // namespace hiclens
