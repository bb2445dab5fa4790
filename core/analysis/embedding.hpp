#pragma once

#include <functional>
#include <vector>

#include "contacts/cell_stack.hpp"
#include "numerics/principal_components.hpp"

namespace hiclens {

/// Cells placed by their contacts alone; no label is ever seen. Clustering and `pooled` share it.
struct Embedding {
  /// Principal components, each weighted by how far it stands above the noise.
  Matrix scores;
  /// The same with rows of length 1, so that a shallow cell lies with its deeper kin.
  Matrix directions;
};

/// The multiple of `resolution` that cells are compared at.
[[nodiscard]] Bp place_size(const Genome& genome, Bp resolution);

/// The map of a cell to embed, on the stack's bins.
using MapOfCell = std::function<MapPtr(std::size_t cell, const Job& job)>;

/// The features are each place's contacts to its left and right in widening steps of distance, as
/// residuals against all cells together. Places are 1 Mb, or less in a small genome.
[[nodiscard]] Embedding embed_cells(const Bins& bins, std::size_t cells, const MapOfCell& map_of,
                                    const Job& job);

}  // namespace hiclens
