#pragma once

#include "jobs/workers.hpp"
#include "model/experiment.hpp"

namespace hiclens::ui {

/// What the maps show: which cell or group, where, how finely and through which method.
class ViewState : public QObject {
  Q_OBJECT

 public:
  ViewState(const Experiment& experiment, MapStore& store, Workers& workers);

  [[nodiscard]] const ProjectView& settings() const { return settings_; }
  /// Changes the settings; they are then brought within what the source allows.
  void change(const std::function<void(ProjectView&)>& edit);

  /// Keeps the locus if the new subject has that chromosome.
  void show(const std::string& name, bool is_group);
  void go_to(const Region& region);
  /// Zooms by `factor` (below 1 is in) about a point, in base pairs.
  void zoom(double factor, double x, double y);
  /// Reads a cell ahead of time.
  void prefetch(const std::string& cell);

  /// Null until the chosen subject has been read. The rest needs it.
  [[nodiscard]] const SubjectPtr& subject() const { return subject_; }
  [[nodiscard]] const SourceInfo& info() const { return info_; }
  [[nodiscard]] Region region() const {
    return {chromosome_, settings_.left, settings_.left + settings_.span};
  }
  [[nodiscard]] const std::vector<Bp>& resolutions() const { return resolutions_; }
  [[nodiscard]] Bp resolution() const;
  [[nodiscard]] bool shows_stored() const { return info_.prediction && settings_.prefer_stored; }
  /// Raw, then enhanced.
  [[nodiscard]] std::vector<PanelSource> panels() const;

  /// Why nothing is shown although something was chosen: it is being read, or it failed.
  [[nodiscard]] const QString& status() const { return status_; }

 signals:
  void changed();

 private:
  void follow_subject();
  void fit_to_source();

  const Experiment& experiment_;
  MapStore& store_;
  ProjectView settings_;
  SubjectPtr wanted_;
  SubjectPtr subject_;
  SourceInfo info_;
  std::vector<Bp> resolutions_;
  int chromosome_ = 0;
  QString status_;
  Request reading_;
  Request prefetching_;
};

}  // namespace hiclens::ui
