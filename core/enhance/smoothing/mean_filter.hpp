#pragma once

#include "enhance/method.hpp"

namespace hiclens {

/// HiCRep's smoothing.
[[nodiscard]] Method hicrep_method();

}  // namespace hiclens
