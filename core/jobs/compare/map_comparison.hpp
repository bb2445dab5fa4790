#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "contacts/contact_map.hpp"
#include "study/maps/map_content.hpp"

namespace hiclens {

/// Scores by name, in a fixed order. NaN where one is undefined.
using Scores = std::vector<std::pair<std::string, double>>;

struct ComparisonRules {
  /// Diagonals that are compared, counting the main one.
  BinCount reach = 128;
  /// One of the maps is a prediction, so nothing beyond the reach may be mixed in.
  bool is_predicted = false;
  /// HiCRep's h. Unset: the recommended one.
  std::optional<Bin> smoothing;
  /// Of the windows of 40 bins whose structures are compared.
  int most_windows = 8;
  /// The ScHiCEDRN article's protocol, in place of the standard definitions.
  bool by_schicedrn_protocol = false;
  std::uint64_t seed = 0;
};

/// `map` against `reference`, which is on the same bins, within `bins` of one chromosome.
[[nodiscard]] Scores compare_maps(const ContactMap& map, const ContactMap& reference, BinRange bins,
                                  const ComparisonRules& rules, const Job& job);

struct SourceComparison {
  Bp resolution = 0;
  /// Diagonals that were compared.
  BinCount reach = 0;
  /// For each chromosome on which both have contacts.
  std::vector<std::pair<std::string, Scores>> rows;
};

/// The first against the second, as they are stored. A `max_distance` of zero is as far as methods reach.
[[nodiscard]] SourceComparison compare_sources(const std::array<SourcePtr, 2>& sources,
                                               const MapChoice& choice, Bp max_distance,
                                               ComparisonRules rules, const Job& job);

}  // namespace hiclens
