#pragma once

#include "analysis/cell_profile.hpp"
#include "contacts/band.hpp"

namespace hiclens {

/// Rows on either side that decide a row's scale in `with_local_totals`.
inline constexpr BinCount local_totals_context = 128;

/// `rows` of `predicted`, scaled smoothly so that the sums of wide patches approach those of `counts`.
/// A model that meets an unfamiliar protocol would otherwise lose or add contacts at some distances.
/// Both bands must hold the context, as far as the chromosome goes. Distances start at 1.
[[nodiscard]] Band with_local_totals(const Band& predicted, const Band& counts, BinRange rows);

/// Scales each diagonal of a whole chromosome's prediction to its raw total. A total of only a few
/// contacts is mostly chance, and gives way to the cell's smooth distance decay.
void match_diagonal_totals(Band& predicted, const CellProfile& cell, const Job& job);

}  // namespace hiclens
