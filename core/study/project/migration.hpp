#pragma once

#include "io/json_forms.hpp"

namespace hiclens {

/// Version 1 called its batches "results", gave each a recipe in place of a job, and kept no other results.
void migrate_from_version_1(SortedJson& project);

}  // namespace hiclens
