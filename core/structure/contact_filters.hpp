#pragma once

// What a cell's contacts go through before a polymer is fitted to them.

#include <span>
#include <vector>

#include "contacts/contact_list.hpp"

namespace hiclens {

/// Drops contacts that have no other near both their ends: within 2 Mb, or between chromosomes 10 Mb.
/// Real contacts come in clusters, and stray ligations alone. Returns the count dropped.
double remove_isolated(Contacts& contacts, Bp resolution, const Job& job);

/// Whether enough ends are known to lie on each homologue to tell the two apart.
[[nodiscard]] bool is_phased(const Contacts& contacts);

/// For each chromosome of a phased cell, 2, or 1 where its contacts show one copy, as for a male's X and Y.
[[nodiscard]] std::vector<int> copies_by_phase(const Contacts& contacts, const Genome& genome);

/// Fills in unknown homologues where there is little doubt. The other end of a cis contact lies on
/// the same copy 99 times in 100; otherwise the known contacts nearby vote. Single copies become paternal.
void infer_homologues(Contacts& contacts, std::span<const int> copies, const Job& job);

}  // namespace hiclens
