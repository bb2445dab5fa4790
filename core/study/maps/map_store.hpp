#pragma once

#include "analysis/contact_summary.hpp"
#include "analysis/expected.hpp"
#include "analysis/raster.hpp"
#include "genome/annotation.hpp"
#include "io/cells/catalog.hpp"
#include "study/project/project_view.hpp"
#include "study/tracks/boundaries.hpp"

namespace hiclens {

/// A cell or a group, as something to look at.
struct Subject {
  CellEntry entry;
  SourceInfo info;
  ContactSummary summary;
  /// A group's cells.
  std::vector<std::shared_ptr<const Subject>> members;
  /// The share of its contacts that was kept.
  double fraction = 1;
  /// Never used for other contents, so it can stand for them in caches.
  std::uint64_t id = next_id();

  [[nodiscard]] const std::string& name() const { return entry.name; }

  [[nodiscard]] static std::uint64_t next_id();
};

using SubjectPtr = std::shared_ptr<const Subject>;

struct StructureRequest;

/// One map of a panel.
struct PanelSource {
  enum class Kind : std::uint8_t { raw, enhanced, stored, distances };
  using Key = std::tuple<std::uint64_t, Bp, Kind, Recipe, Correction, std::uint64_t, std::string, Homologue>;

  SubjectPtr subject;
  Bp resolution = 0;
  Kind kind = Kind::raw;
  /// Only for `enhanced`.
  Recipe recipe;
  Correction correction = Correction::none;
  /// Only for a single cell, whole, through a method over many.
  CohortPtr cohort;
  /// Only for `distances`.
  std::shared_ptr<const StructureRequest> structure;
  Homologue homologue = Homologue::paternal;

  [[nodiscard]] bool is_plain() const { return kind == Kind::raw && correction == Correction::none; }
  [[nodiscard]] bool is_balanced() const { return correction == Correction::balancing; }
  [[nodiscard]] PanelSource with(Correction other) const {
    PanelSource changed = *this;
    changed.correction = other;
    return changed;
  }
  [[nodiscard]] Key key() const;
  bool operator==(const PanelSource&) const = default;
};

/// A structure that is read from `file` or, without one, fitted to `source`, whose resolution is not used.
struct StructureRequest {
  std::filesystem::path file;
  PanelSource source;
  StructurePlan plan;
  /// Never used for other contents, so it can stand for them in caches.
  std::uint64_t id = Subject::next_id();
};

struct Track;

/// The maps and tracks behind the window, made on demand on any thread and cached within limits.
class MapStore {
 public:
  using TrackKey = std::tuple<PanelSource::Key, TrackKind, int, Bin, std::string, bool>;

  explicit MapStore(Hardware hardware = {}) : hardware_(hardware) {}

  [[nodiscard]] Hardware hardware() const { return hardware_; }
  [[nodiscard]] SourcePtr source(const Subject& subject, const Job& job);
  [[nodiscard]] MapPtr raw(const Subject& subject, Bp resolution, const Job& job);
  [[nodiscard]] double depth(const Subject& subject, Bp resolution, const Job& job);
  [[nodiscard]] std::shared_ptr<const Enhancer> enhancer(const Recipe& recipe, const Job& job,
                                                         const CohortPtr& cohort = nullptr);
  [[nodiscard]] AnnotationPtr annotation(const std::filesystem::path& file, const Job& job);

  /// This takes a pass over the whole cell, which drawing raw counts can do without.
  [[nodiscard]] std::shared_ptr<const TracedMap> panel(const PanelSource& panel, const Job& job);
  /// Whether `panel`, which asks for balanced values, can have them.
  [[nodiscard]] bool can_balance(const PanelSource& panel, const Job& job);
  /// Raw and enhanced counts of one cell get the same range, corrected for visibility or not.
  [[nodiscard]] ValueRange range(const PanelSource& panel, int chromosome, const Job& job);
  /// Between two different chromosomes it has one entry.
  [[nodiscard]] std::shared_ptr<const Expected> expected(const PanelSource& panel, int first, int second,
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

  [[nodiscard]] std::shared_ptr<const Balance> balance(const PanelSource& panel, const Job& job);
  [[nodiscard]] TracedMap make_panel(const PanelSource& panel, const Job& job);

  Hardware hardware_;
  Cache<std::uint64_t, ContactSource> sources_{128 << 20};
  Cache<std::pair<std::uint64_t, Bp>, ContactMap> maps_{384 << 20};
  Cache<std::pair<std::uint64_t, Bp>, Small<double>> depths_{1 << 18};
  Cache<std::tuple<Recipe, std::uint64_t, std::string>, Enhancer> enhancers_{32 << 20};
  Cache<std::string, Annotation> annotations_{std::size_t{4} << 30};
  Cache<PanelSource::Key, TracedMap> panels_{512 << 20};
  Cache<PanelSource::Key, Balance> balances_{64 << 20};
  Cache<std::pair<PanelSource::Key, int>, Small<ValueRange>> ranges_{1 << 18};
  Cache<std::tuple<PanelSource::Key, int, int>, Expected> expected_{32 << 20};
  Cache<std::uint64_t, Reconstruction> structures_{256 << 20};
  Cache<TrackKey, Track> tracks_{32 << 20};
  Cache<std::pair<std::uint64_t, std::string>, Small<bool>> has_compartments_{1 << 18};
};

/// The resolutions that a source can be viewed at, finest first.
[[nodiscard]] std::vector<Bp> viewing_resolutions(const SourceInfo& source);

/// The finest of `offered` that shows `span` in at most `most_bins` and is not too fine for the depth.
[[nodiscard]] Bp resolution_for_view(const std::vector<Bp>& offered, Bp span, const ContactSummary& summary,
                                     Bp most_bins = 400);

}  // namespace hiclens
