#pragma once

#include "enhance/method.hpp"

namespace hiclens {

[[nodiscard]] Method pooled_method();

}  // namespace hiclens
