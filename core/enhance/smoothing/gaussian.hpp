#pragma once

#include "enhance/method.hpp"

namespace hiclens {

[[nodiscard]] Method gaussian_method();

}  // namespace hiclens
