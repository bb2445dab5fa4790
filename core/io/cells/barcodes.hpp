#pragma once

// Which barcodes of a library are cells.

#include "io/cells/catalog.hpp"

namespace hiclens {

/// Where `ranked`, which has most contacts first, falls most steeply from cells to empty droplets: the fewest
/// contacts of a cell. 0 if it has no such step.
[[nodiscard]] double proposed_cut(const std::vector<double>& ranked);

/// The fewest contacts that a cell needs. A list replaces the proposed cut.
[[nodiscard]] double chosen_cut(const Library& library, const BarcodeChoice& choice);

/// Keeps the barcodes that are listed or else reach the cut, and notes what that leaves out. Other cells
/// stay.
[[nodiscard]] Catalog choose_barcodes(Catalog all, const BarcodeChoice& choice);

}  // namespace hiclens
