#pragma once

#include "jobs/declare/any_job.hpp"

namespace hiclens {

/// A new job of each kind, in the order of the help.
[[nodiscard]] std::vector<AnyJob> all_jobs();

}  // namespace hiclens
