#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "methods/enhanced_map.hpp"
#include "methods/recipe.hpp"
#include "study/cells/cohort.hpp"

namespace hiclens {

[[nodiscard]] std::filesystem::path shipped_model(const Method& method);

/// A recipe made ready. The window, exports, evaluation and boundary calls all enhance through this.
class Enhancer {
 public:
  /// Checks the recipe and reads its model; that is quick. A method over many cells needs `cohort`.
  Enhancer(const Recipe& recipe, Hardware hardware, CohortPtr cohort = nullptr);

  /// Prepares a per-cell method, which for a neural one loads LibTorch, and says where it computes.
  std::string warm_up(const Job& job) const;  // NOLINT(modernize-use-nodiscard)
  /// Does the work that the cohort's cells share, which `enhance` would otherwise do bit by bit.
  void complete(Bp resolution, const Job& job) const;

  /// `raw` holds the counts of `source`, whose name finds it in the cohort.
  [[nodiscard]] std::shared_ptr<const EnhancedMap> enhance(const MapPtr& raw, const SourceInfo& source,
                                                           const Job& job, std::size_t cache_bytes = 0) const;

  /// What a shuffled cell goes through for the null of boundaries; null if it stays raw. It reaches only
  /// `max_distance`.
  [[nodiscard]] std::shared_ptr<const Enhancer> for_null(Bp max_distance) const;

  [[nodiscard]] const Method& method() const { return *method_; }
  /// Outside it nothing is predicted. Empty for the whole genome.
  [[nodiscard]] std::string region() const { return method_->depends_on_region ? recipe_.region : ""; }
  [[nodiscard]] const CohortPtr& cohort() const { return cohort_; }
  [[nodiscard]] Precision precision() const { return settings_.hardware.precision; }
  /// Where it last computed.
  [[nodiscard]] std::string device() const;
  [[nodiscard]] Prediction prediction(Bp resolution) const;
  /// Changes with its model and with the cells that it draws on.
  [[nodiscard]] std::string fingerprint() const;
  [[nodiscard]] static std::size_t bytes() { return 4 << 20; }

 private:
  struct Prepared {
    FitPtr fit;
    std::shared_ptr<const CellStack> cells;

    [[nodiscard]] static std::size_t bytes() { return 1; }
  };
  /// Resolution, the region's bins and the label; all unset for a method that depends on none.
  using Key = std::tuple<Bp, Bin, Bin, std::optional<std::string>>;

  [[nodiscard]] BinRange region_of(const Bins& bins) const;
  [[nodiscard]] std::shared_ptr<const Prepared> per_cell(BinRange region, const Job& job) const;
  [[nodiscard]] std::shared_ptr<const Prepared> over_cells(Bp resolution,
                                                           const std::optional<std::string>& label,
                                                           const Job& job) const;
  [[nodiscard]] MapPtr read_bulk(const Bins& bins, const Job& job) const;

  const Method* method_;
  Recipe recipe_;
  MethodSettings settings_;
  CohortPtr cohort_;
  mutable Cache<Key, Prepared> fits_;
  mutable std::mutex mutex_;
  mutable FitPtr last_fit_;
  mutable std::map<Bp, std::shared_ptr<const Enhancer>> for_null_;
};

}  // namespace hiclens
