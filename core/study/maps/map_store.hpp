#pragma once

#include "analysis/contact_summary.hpp"
#include "analysis/expected.hpp"
#include "analysis/insulation.hpp"
#include "analysis/raster.hpp"
#include "base/platform.hpp"
#include "genome/annotation.hpp"
#include "io/cells/catalog.hpp"
#include "study/maps/enhancer.hpp"
#include "study/maps/map_spec.hpp"
#include "study/project/project_view.hpp"

namespace hiclens {

struct Track;

/// The maps and tracks behind the window, made on demand on any thread and cached within limits.
class MapStore {
 public:
  using TrackKey = std::tuple<MapSpec::Key, TrackKind, int, Bin, std::string, bool>;

  explicit MapStore(Hardware hardware = {}) : hardware_(hardware) {}

  [[nodiscard]] Hardware hardware() const { return hardware_; }
  [[nodiscard]] SourcePtr source(const Subject& subject, const Job& job);
  [[nodiscard]] MapPtr raw(const Subject& subject, Bp resolution, const Job& job);
  [[nodiscard]] double depth(const Subject& subject, Bp resolution, const Job& job);
  [[nodiscard]] std::shared_ptr<const Enhancer> enhancer(const Recipe& recipe, const Job& job,
                                                         const CohortPtr& cohort = nullptr);
  /// Null unless its values are enhanced.
  [[nodiscard]] std::shared_ptr<const Enhancer> enhancer_of(const MapSpec& map, const Job& job);
  [[nodiscard]] AnnotationPtr annotation(const std::filesystem::path& file, const Job& job);

  /// This takes a pass over the whole cell, which drawing raw counts can do without.
  [[nodiscard]] std::shared_ptr<const TracedMap> panel(const MapSpec& panel, const Job& job);
  /// Whether `panel`, which asks for balanced values, can have them.
  [[nodiscard]] bool can_balance(const MapSpec& panel, const Job& job);
  /// Raw and enhanced counts of one cell get the same range, corrected for visibility or not.
  [[nodiscard]] ValueRange range(const MapSpec& panel, int chromosome, const Job& job);
  /// Between two different chromosomes it has one entry.
  [[nodiscard]] std::shared_ptr<const Expected> expected(const MapSpec& panel, int first, int second,
                                                         const Job& job);

  /// Forgets all that has been computed.
  void clear();

  /// For `compute_structure`.
  [[nodiscard]] Cache<std::uint64_t, Reconstruction>& structures() { return structures_; }
  /// For `eigenvector_track`, by subject and guide.
  [[nodiscard]] auto& has_compartments() { return has_compartments_; }
  /// For `compute_track`.
  [[nodiscard]] Cache<TrackKey, Track>& tracks() { return tracks_; }

 private:
  /// Weights, or why there are none. A failure is remembered too, since it takes long to find.
  struct Balance {
    std::vector<double> weights;
    std::string refusal;

    [[nodiscard]] std::size_t bytes() const { return 256 + (weights.size() * sizeof(double)); }
  };

  [[nodiscard]] std::shared_ptr<const Balance> balance(const MapSpec& panel, const Job& job);
  [[nodiscard]] TracedMap make_panel(const MapSpec& panel, const Job& job);

  Hardware hardware_;
  /// All caches together hold at most a quarter of the computer's memory.
  MemoryBudget budget_{physical_memory() / 4};
  Cache<std::uint64_t, ContactSource> sources_{128 << 20, budget_};
  Cache<std::pair<std::uint64_t, Bp>, ContactMap> maps_{384 << 20, budget_};
  Cache<std::pair<std::uint64_t, Bp>, Small<double>> depths_{1 << 18, budget_};
  Cache<std::tuple<Recipe, std::uint64_t, std::string>, Enhancer> enhancers_{32 << 20, budget_};
  Cache<std::string, Annotation> annotations_{std::size_t{4} << 30};
  Cache<MapSpec::Key, TracedMap> panels_{512 << 20, budget_};
  Cache<MapSpec::Key, Balance> balances_{64 << 20, budget_};
  Cache<std::pair<MapSpec::Key, int>, Small<ValueRange>> ranges_{1 << 18, budget_};
  Cache<std::tuple<MapSpec::Key, int, int>, Expected> expected_{32 << 20, budget_};
  Cache<std::uint64_t, Reconstruction> structures_{256 << 20, budget_};
  Cache<TrackKey, Track> tracks_{32 << 20, budget_};
  Cache<std::pair<std::uint64_t, std::string>, Small<bool>> has_compartments_{1 << 18, budget_};
};

/// The resolutions that a source can be viewed at, finest first.
[[nodiscard]] std::vector<Bp> viewing_resolutions(const SourceInfo& source);

/// The finest of `offered` that shows `span` in at most `most_bins` and is not too fine for the depth.
[[nodiscard]] Bp resolution_for_view(const std::vector<Bp>& offered, Bp span, const ContactSummary& summary,
                                     Bp most_bins = 400);

}  // namespace hiclens
