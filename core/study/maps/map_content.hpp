#pragma once

// What is written for one cell: its contacts as they are, thinned, or enhanced.

#include "io/cooler/cooler_writer.hpp"
#include "io/provenance.hpp"
#include "study/maps/enhancer.hpp"

namespace hiclens {

/// Which part of a source to take, and how finely.
struct MapChoice {
  /// Zero: the source's own.
  Bp resolution = 0;
  /// Empty: the whole genome.
  std::string region;

  [[nodiscard]] Bp resolution_of(const ContactSource& source) const {
    return resolution > 0 ? resolution : source.own_resolution();
  }
  [[nodiscard]] BinRange bins_of(const Bins& bins) const {
    return region.empty() ? bins.all() : bins.of(parse_region(bins.genome(), region));
  }
};

/// Exactly one of the two is above zero.
struct Thinning {
  double fraction = 0;
  /// Off-diagonal contacts to keep.
  double contacts = 0;
};

struct MapContent {
  CoolerContent map;
  Json provenance;
  /// On one thread, if that is known without trying.
  std::function<std::optional<double>(const Job&)> seconds;
  /// Its method calls structural zeros, but not at this depth.
  bool has_unreliable_zeros = false;
  /// The cell has no contacts for a method to start from.
  bool has_nothing_to_enhance = false;
};

/// 0 for the bins that a stored prediction gave no weight, as outside the region that it was made for.
/// Empty for any other source.
[[nodiscard]] std::vector<std::uint8_t> predicted_bins(const ContactSource& source, const Bins& bins);

/// Of `content`'s values, which are a prediction if it has raw counts too. `mask` is as for Visibility.
[[nodiscard]] VisibilityPtr visibility_of(const CoolerContent& content, std::span<const std::uint8_t> mask,
                                          const Job& job);

/// With Values::stored a prediction stays one, with its raw counts. A prediction and a pool get weights.
[[nodiscard]] MapContent stored_content(const ContactSource& source, const MapChoice& choice, Values values,
                                        const Job& job);

/// What of an enhanced cell is written: its values, or its observed zeros that may be structural, with that
/// chance.
enum class Layer : std::uint8_t { values, structural_zeros };
/// `name` finds the cell in the enhancer's cohort.
[[nodiscard]] MapContent enhanced_content(const ContactSource& source, const std::string& name,
                                          const MapChoice& choice, const Enhancer& enhancer, Layer layer,
                                          const Job& job);

/// The kept contacts or, with `rest`, exactly the others. Each cell name draws differently from `seed`.
[[nodiscard]] MapContent thinned_content(const ContactSource& source, const MapChoice& choice,
                                         Thinning thinning, std::uint64_t seed, bool rest, const Job& job);

}  // namespace hiclens
