#pragma once

#include "analysis/contact_summary.hpp"
#include "analysis/raster.hpp"
#include "io/catalog.hpp"
#include "tasks/boundaries.hpp"

namespace hiclens {

/// A cell or a group, as something to look at. Its `id` is never used for other contents.
struct Subject {
  std::uint64_t id = 0;
  CellEntry entry;
  ContactSummary summary;
};

using SubjectPtr = std::shared_ptr<const Subject>;

/// What one panel shows.
struct PanelSource {
  enum class Kind : std::uint8_t { raw, enhanced, stored };

  SubjectPtr subject;
  Bp resolution = 0;
  Kind kind = Kind::raw;
  /// Only for `enhanced`.
  Recipe recipe;

  bool operator==(const PanelSource&) const = default;
};

/// The maps and tracks behind the window, made on demand on any thread and cached within limits.
class MapStore {
 public:
  explicit MapStore(Hardware hardware = {}) : hardware_(hardware) {}

  [[nodiscard]] SourcePtr source(const Subject& subject, const Job& job);
  [[nodiscard]] MapPtr raw(const Subject& subject, Bp resolution, const Job& job);
  [[nodiscard]] std::shared_ptr<const Enhancer> enhancer(const Recipe& recipe, const Job& job);
  [[nodiscard]] ValueRange range(const Subject& subject, Bp resolution, int chromosome, const Job& job);

  /// This takes a pass over the whole cell, which drawing raw counts can do without.
  [[nodiscard]] std::shared_ptr<const InsulationSubject> panel(const PanelSource& panel, const Job& job);

  /// `window` in bins. Boundaries take as long again as the scores.
  [[nodiscard]] std::shared_ptr<const InsulationTrack> track(const PanelSource& panel, int chromosome,
                                                             Bin window, bool with_boundaries,
                                                             const Job& job);

 private:
  using PanelKey = std::tuple<std::uint64_t, Bp, PanelSource::Kind, Recipe>;

  static PanelKey key_of(const PanelSource& panel) {
    return {panel.subject->id, panel.resolution, panel.kind, panel.recipe};
  }

  Hardware hardware_;
  Cache<std::uint64_t, ContactSource> sources_{128 << 20};
  Cache<std::pair<std::uint64_t, Bp>, ContactMap> maps_{384 << 20};
  Cache<Recipe, Enhancer> enhancers_{32 << 20};
  Cache<std::tuple<std::uint64_t, Bp, int>, ValueRange> ranges_{1 << 18};
  Cache<PanelKey, InsulationSubject> panels_{384 << 20};
  Cache<std::tuple<PanelKey, int, Bin, bool>, InsulationTrack> tracks_{32 << 20};
};

/// The resolutions that a source can be viewed at, finest first.
[[nodiscard]] std::vector<Bp> viewing_resolutions(const SourceInfo& source);

/// The finest of `offered` that shows `span` in at most a few hundred bins and is not too fine for the depth.
[[nodiscard]] Bp resolution_for_view(const std::vector<Bp>& offered, Bp span, const ContactSummary& summary);

}  // namespace hiclens
