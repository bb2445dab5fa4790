#pragma once

#include <filesystem>

#include "genome/genome.hpp"

namespace hiclens {

/// The track files that come with an assembly, built in or downloaded. A path is empty if there is no such
/// file.
struct AssemblyAnnotation {
  static constexpr std::string_view genes_name = "genes.bed";
  static constexpr std::string_view bands_name = "bands.bed";
  static constexpr std::string_view cpg_name = "cpg.bedGraph";
  static constexpr std::string_view gene_density_name = "gene-density.bedGraph";

  /// As UCSC calls it. Empty for a genome that is none of theirs.
  std::string assembly;
  std::filesystem::path genes;
  std::filesystem::path bands;
  std::filesystem::path cpg;
  std::filesystem::path gene_density;

  [[nodiscard]] bool can_be_downloaded() const { return !assembly.empty() && genes.empty(); }
  bool operator==(const AssemblyAnnotation&) const = default;
};

/// Looks only at which files exist.
[[nodiscard]] AssemblyAnnotation annotation_of(const Genome& genome);
/// Where an assembly's downloaded files are kept.
[[nodiscard]] std::filesystem::path download_folder(const std::string& assembly);

/// Each place on `genome` of the assembly's gene of that name: in that letter case if there is one, else in
/// any.
[[nodiscard]] std::vector<Region> find_gene(const Genome& genome, std::string_view name);

}  // namespace hiclens
