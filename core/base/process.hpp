#pragma once

#include <exception>
#include <string>

namespace hiclens {

/// Settings of the whole process. Call it first in `main`.
void prepare_process();

/// A message for an exception that is not a UserError.
[[nodiscard]] std::string describe_unexpected(const std::exception& error);

/// Hands memory that is no longer in use back to the system.
void release_free_memory();

}  // namespace hiclens
