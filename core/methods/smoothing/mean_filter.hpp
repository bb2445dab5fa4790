#pragma once

#include "methods/method.hpp"

namespace hiclens {

/// HiCRep's smoothing.
[[nodiscard]] Method hicrep_method();

}  // namespace hiclens
