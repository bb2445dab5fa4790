#pragma once

#include <QElapsedTimer>

#include "genome/assembly_annotation.hpp"
#include "model/experiment.hpp"
#include "queue/workers.hpp"
#include "study/maps/panel_picture.hpp"

namespace hiclens::ui {

/// A position on a chromosome.
using Place = std::pair<std::string, Bp>;
/// Null for a structure whose cell is no longer open.
using StructureRequests = std::vector<std::shared_ptr<const StructureRequest>>;

/// What the maps show: which cells, where, how finely and through which methods.
class ViewState : public QObject {
  Q_OBJECT

 public:
  /// A jump is always a step in the history. Moves that follow each other quickly make one.
  enum class Step : std::uint8_t { jump, gesture };

  /// The view's edges on the axes, in base pairs. In the whole-genome view chromosomes follow each
  /// other, each filled up to a whole number of bins.
  struct Extent {
    double left;
    double top;
    double span;
  };

  ViewState(const Experiment& experiment, MapStore& store, Workers& workers);

  [[nodiscard]] const ProjectView& settings() const { return settings_; }
  [[nodiscard]] const Locus& locus() const { return settings_.locus; }
  /// Changes the settings; they are then brought within what the selected cell allows.
  void change(const std::function<void(ProjectView&)>& edit);

  /// Selects a cell or group. Keeps the locus if it has that chromosome.
  void show(const std::string& name, bool is_group);
  /// Reads a cell ahead of time.
  void prefetch(const std::string& cell);

  /// Null if nothing is selected. All that follows needs it.
  [[nodiscard]] const SubjectPtr& subject() const { return subject_; }
  [[nodiscard]] const Genome& genome() const { return *subject_->info.genome; }

  /// What comes with its assembly.
  [[nodiscard]] const AssemblyAnnotation& annotation() const { return annotation_; }
  /// After a download.
  void find_annotation_again();
  /// The tracks under the maps: the assembly's genes if they are shown, and the user's.
  [[nodiscard]] std::vector<std::filesystem::path> track_files() const;
  /// "Genes", or the file's name.
  [[nodiscard]] QString track_name(const std::filesystem::path& file) const;

  void move_to(const Locus& locus, Step step = Step::jump);
  void go_to(const Region& columns, const Region& rows);
  void go_to(const Region& region) { go_to(region, region); }
  void show_whole_genome();
  /// Zooms by `factor` (below 1 is in) about a point on the axes. Past a whole chromosome comes the
  /// whole genome, and from there the pair of chromosomes under the point.
  void zoom(double factor, double x, double y, Step step = Step::jump);
  void zoom(double factor);
  /// By shares of the view.
  void pan(double right, double down);
  [[nodiscard]] bool can_go_back() const { return !before_.empty(); }
  [[nodiscard]] bool can_go_forward() const { return !after_.empty(); }
  void go_back() { walk(before_, after_); }
  void go_forward() { walk(after_, before_); }

  [[nodiscard]] Region columns() const;
  [[nodiscard]] Region rows() const;
  [[nodiscard]] Extent extent() const;
  /// The chromosome and position at a point on the bottom axis, or with `down` on the side one.
  [[nodiscard]] std::pair<int, Bp> place_at(double coordinate, bool down) const;
  [[nodiscard]] bool is_cis() const {
    return !locus().whole_genome && locus().chromosome == locus().row_chromosome;
  }
  [[nodiscard]] bool is_triangle() const { return settings_.triangle && is_cis(); }
  /// As the locus box shows and reads it.
  [[nodiscard]] std::string locus_text() const;

  /// Those that every panel can give.
  [[nodiscard]] const std::vector<Bp>& resolutions() const { return resolutions_; }
  [[nodiscard]] Bp resolution() const { return resolution_; }
  [[nodiscard]] bool shows_stored() const { return subject_->info.prediction && settings_.prefer_stored; }

  /// Its subject is null if that cell or group is no longer open.
  [[nodiscard]] MapSpec source_of(const MapRef& map) const;
  /// The selection through the toolbar's method.
  [[nodiscard]] MapSpec current_source() const { return source_of({.method = std::string(MapRef::current)}); }
  /// Nothing if one of its cells or groups is no longer open.
  [[nodiscard]] std::optional<PanelContent> content_of(const PanelSpec& panel) const;

  [[nodiscard]] const StructureRequests& structures() const { return structures_; }

 signals:
  void changed();
  /// The two loci of the pixel under the mouse; none once it has left the maps.
  void hovered(const std::vector<hiclens::ui::Place>& places);

 private:
  [[nodiscard]] SubjectPtr subject_of(const MapRef& map) const;

  [[nodiscard]] Correction correction_of(const MapSpec& source) const;
  [[nodiscard]] MapSpec uncorrected_source_of(const MapRef& map) const;
  void follow_structures();
  void fit_locus();
  void fit_resolution();
  void walk(std::vector<Locus>& from, std::vector<Locus>& to);

  const Experiment& experiment_;
  MapStore& store_;
  ProjectView settings_;
  SubjectPtr subject_;
  AssemblyAnnotation annotation_;
  /// The genome that it was found for.
  GenomePtr annotated_;
  std::vector<Bp> resolutions_;
  Bp resolution_ = 0;
  /// The thinned copies that panels show, by their whole's id.
  std::map<std::pair<std::uint64_t, double>, SubjectPtr> thinned_;
  StructureRequests structures_;
  std::vector<Locus> before_;
  std::vector<Locus> after_;
  QElapsedTimer since_gesture_;
  Request prefetching_;
};

}  // namespace hiclens::ui
