#pragma once

#include <cstdint>
#include <vector>

#include "contacts/contact_map.hpp"
#include "contacts/homologues.hpp"

namespace hiclens {

/// A contact between two 0-based positions. Once imported, the first end is the earlier one.
struct Contact {
  std::int32_t chromosome1 = 0;
  std::int32_t position1 = 0;
  std::int32_t chromosome2 = 0;
  std::int32_t position2 = 0;
  float count = 1;
  Homologue homologue1 = Homologue::unknown;
  Homologue homologue2 = Homologue::unknown;

  void order_ends() {
    if (std::pair(chromosome1, position1) <= std::pair(chromosome2, position2)) return;
    std::swap(chromosome1, chromosome2);
    std::swap(position1, position2);
    std::swap(homologue1, homologue2);
  }
};

using Contacts = std::vector<Contact>;

/// Two contacts this close at both ends are one molecule read twice.
inline constexpr Bp duplicate_distance = 1000;
/// A longer list is a bulk experiment, where close contacts are separate molecules.
inline constexpr std::size_t most_single_cell_contacts = 10'000'000;

/// Drops every contact that is within `duplicate_distance` of an earlier one at both ends, unless
/// they are known to lie on different homologues. Returns the count dropped.
double remove_duplicates(Contacts& contacts, const Job& job);

/// Homologues are merged.
[[nodiscard]] SparseMapPtr bin_contacts(const Contacts& contacts, const Bins& bins, const Job& job);

}  // namespace hiclens
