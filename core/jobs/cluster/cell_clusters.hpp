#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/embedding.hpp"
#include "io/sheets/label_sheet.hpp"
#include "methods/device.hpp"
#include "methods/recipe.hpp"
#include "numerics/clustering.hpp"
#include "study/cells/cohort.hpp"

namespace hiclens {

struct EmbeddingRequest {
  CohortPtr cohort;
  /// Zero: the first cell's own or, for exact positions, 1 Mb or less in a small genome.
  Bp resolution = 0;
  /// The cells are imputed with it first. Unset: raw counts or, with `stored`, the predictions that the files
  /// hold.
  std::optional<Recipe> recipe;
  bool stored = false;
  Hardware hardware;
  std::uint64_t seed = 0;
};

struct EmbeddedCells {
  /// Those that have contacts, and the others.
  std::vector<std::string> names;
  std::vector<std::string> left_out;
  std::vector<double> depths;
  Bp resolution = 0;
  /// "raw counts", "Pooled".
  std::string values;
  Embedding embedding;
  Matrix umap;
  /// That of the raw counts, if `embedding` is of imputed maps.
  std::optional<Embedding> before;
  /// Labels went into the imputation, so the result is no evidence for them.
  bool used_labels = false;
};

[[nodiscard]] EmbeddedCells embed(const EmbeddingRequest& request, const Job& job);

struct LabelAgreement {
  std::vector<std::string> labels;
  Confusion confusion;
  double ari = 0;
  double misclassification = 0;
};

struct CellClusters {
  /// From 0, largest first.
  std::vector<int> clusters;
  /// With two labels or more, and only if they were not used to impute.
  std::optional<LabelAgreement> agreement;
  std::optional<LabelAgreement> agreement_before;
  /// The result and any doubts about it, a sentence each.
  std::vector<std::string> notes;
};

/// k-means with many starts. `labels` only serve to judge the result.
[[nodiscard]] CellClusters cluster_cells(const EmbeddedCells& cells, int k,
                                         const std::map<std::string, CellLabel>& labels, std::uint64_t seed,
                                         const Job& job);

/// Columns cell, cluster (from 1), the two of UMAP, and the principal components. Rows are sorted by
/// `place_of` their cell.
void write_clusters(const std::filesystem::path& file, const EmbeddedCells& cells,
                    const CellClusters& clusters, const std::function<int(const std::string&)>& place_of);

}  // namespace hiclens
