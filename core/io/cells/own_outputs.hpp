#pragma once

#include <set>

#include "io/cells/catalog.hpp"

namespace hiclens {

/// Takes out the maps that HiCLens made from other files of the catalog, since those cells would count
/// twice. Only files in `searched`, which were found in a folder and not named, are taken out.
void drop_own_outputs(Catalog& catalog, const std::set<std::filesystem::path>& searched);

}  // namespace hiclens
