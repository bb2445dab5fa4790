#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "structure/structure.hpp"

namespace hiclens {

enum class StructureMethod : std::uint8_t { polymer, max3d };

inline std::map<std::string, StructureMethod> structure_method_names() {
  return {{"polymer", StructureMethod::polymer}, {"3dmax", StructureMethod::max3d}};
}

struct StructurePlan {
  static constexpr int most_replicates = 100;

  StructureMethod method = StructureMethod::polymer;
  /// Empty: the whole nucleus.
  std::string region;
  /// Zero: the finest from 100 kb on that the contacts support.
  Bp resolution = 0;
  int replicates = 2;
  /// Zero: as the file shows it.
  int ploidy = 0;
  /// Allows a whole nucleus of an unphased diploid cell.
  bool blend = false;
  /// 3DMax's power. Zero: it is searched for.
  double conversion = 0;
  std::uint64_t seed = 0;

  auto operator<=>(const StructurePlan&) const = default;
};

/// Structures with what a reader must know to judge them.
struct Reconstruction {
  /// The others are superposed on the first. All have the same beads.
  std::vector<Structure> replicates;
  /// For each bead, its RMSD between replicates in bead spacings. Empty with one replicate.
  std::vector<double> uncertainty;
  /// Means over the other replicates against the first.
  std::optional<double> rmsd;
  std::optional<double> distance_correlation;
  /// Of a polymer.
  double contacts_used = 0;
  double contacts_violated = 0;
  /// Of 3DMax.
  double conversion = 0;
  /// Each chain stands for two homologues that could not be told apart.
  bool is_blend = false;
  /// Sentences.
  std::vector<std::string> notes;

  [[nodiscard]] const Structure& structure() const { return replicates.front(); }
  [[nodiscard]] std::string describe() const;
  [[nodiscard]] std::size_t bytes() const { return 1024 + (replicates.size() * structure().size() * 40); }
};

/// `resolutions` are those that the contacts can be binned at, finest first. Too few contacts for
/// the plan's resolution are refused with a coarser one that would do.
[[nodiscard]] Reconstruction fold_polymer(Contacts contacts, const Genome& genome, const StructurePlan& plan,
                                          std::span<const Bp> resolutions, const StructurePreview& preview,
                                          const Job& job);

/// Of a prediction, only the pixels nearer the diagonal than `reach` are used; 0 is all.
[[nodiscard]] Reconstruction fit_3dmax(const ContactMap& map, BinCount reach, const StructurePlan& plan,
                                       const StructurePreview& preview, const Job& job);

}  // namespace hiclens
