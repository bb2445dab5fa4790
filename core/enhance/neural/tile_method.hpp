#pragma once

#include "enhance/method.hpp"
#include "enhance/neural/tile_models.hpp"

namespace hiclens {

[[nodiscard]] Method tile_method(Net net);

}  // namespace hiclens
