#pragma once

#include <exception>
#include <string>

namespace hiclens {

/// Settings of the whole process. Call it first in `main`.
void prepare_process();

/// A message for an exception that is not a UserError.
[[nodiscard]] std::string describe_unexpected(const std::exception& error);

}  // namespace hiclens
