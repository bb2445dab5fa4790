#pragma once

#include "methods/method.hpp"
#include "methods/neural/tile_models.hpp"

namespace hiclens {

[[nodiscard]] Method tile_method(Net net);

}  // namespace hiclens
