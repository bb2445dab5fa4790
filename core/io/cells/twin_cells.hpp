#pragma once

#include "io/cells/catalog.hpp"

namespace hiclens {

/// Pipelines write a cell several times: in other formats, or before and after a filter. Where files of one
/// folder have related names and the same contacts, this keeps one, and notes the others.
void drop_twins(Catalog& catalog, const Job& job);

}  // namespace hiclens
