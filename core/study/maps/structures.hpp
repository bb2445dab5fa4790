#pragma once

#include <memory>

#include "study/maps/map_store.hpp"

namespace hiclens {

/// Cached in `store`. A polymer is always fitted to raw counts.
[[nodiscard]] std::shared_ptr<const Reconstruction> compute_structure(MapStore& store,
                                                                      const StructureRequest& request,
                                                                      const StructurePreview& preview,
                                                                      const Job& job);

}  // namespace hiclens
