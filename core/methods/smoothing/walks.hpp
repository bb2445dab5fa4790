#pragma once

// The smoothers that follow a random walk over the contacts.

#include "methods/method.hpp"

namespace hiclens {

[[nodiscard]] Method genomedisco_method();
[[nodiscard]] Method schicluster_method();

}  // namespace hiclens
