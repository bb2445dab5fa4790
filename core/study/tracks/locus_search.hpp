#pragma once

#include "study/maps/map_store.hpp"

namespace hiclens {

struct FoundLocus {
  Region region;
  /// As its track spells it. Empty if no gene was asked for.
  std::string gene;
  /// Where else that gene lies.
  std::string note;
};

/// From what was typed to what to show.
struct LocusSearch {
  GenomePtr genome;
  /// They go before the assembly's genes.
  std::vector<std::filesystem::path> user_tracks;
  /// A gene is shown with enough around it to see its TAD, and at least this much on either side.
  Bp least_margin = 0;

  /// Takes all that `parse_region` does, and the name of any feature of the tracks.
  [[nodiscard]] FoundLocus find(MapStore& store, const std::string& text, const Job& job) const;
};

}  // namespace hiclens
