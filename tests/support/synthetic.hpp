#pragma once

// Cells with known domains, for tests that need no data files. Needs only the core library.

#include "contacts/contact_list.hpp"

namespace hiclens::test {

struct CellPlan {
  std::vector<Chromosome> chromosomes{{"chr1", 30'010'000}, {"chr2", 17'500'000}};
  int contacts = 30'000;
  std::uint64_t seed = 1;
};

/// Domains start at every multiple of this.
inline constexpr Bp domain_length = 1'200'000;
/// No contact has an end here.
inline constexpr Region gap{0, 14'400'000, 16'800'000};

[[nodiscard]] GenomePtr genome_of(const CellPlan& plan);

/// A power-law decay, mostly within domains, and a tenth trans. Ends are in order.
[[nodiscard]] Contacts synthetic_contacts(const CellPlan& plan);

[[nodiscard]] SparseMapPtr synthetic_map(const CellPlan& plan = {}, Bp resolution = 40'000);

[[nodiscard]] inline Pixels all_pixels(const ContactMap& map) {
  return map.fetch(map.bins().all(), map.bins().all(), {});
}

/// The sum over cis and trans pixels whose bin numbers are that far apart.
[[nodiscard]] double total(const Pixels& pixels, BinRange distances = {0, max_bins});

}  // namespace hiclens::test
