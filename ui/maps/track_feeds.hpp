#pragma once

#include "plot/feed.hpp"
#include "study/tracks/tracks.hpp"

namespace hiclens::ui {

/// A computed track of the chromosome along the bottom axis.
class TrackFeed : public Feed {
  Q_OBJECT

 public:
  TrackFeed(Workspace& workspace, TrackKind kind) : Feed(workspace), kind_(kind) {}

  void follow(const MapSpec& source);

  [[nodiscard]] TrackKind kind() const { return kind_; }
  /// Null until there is one for this view. Its boundaries may follow later.
  [[nodiscard]] const Track* track() const { return has_failed() ? nullptr : track_.get(); }

 private:
  void compute(bool with_boundaries);

  TrackKind kind_;
  /// Its chromosome counts in `genome_`, the view's.
  TrackRequest wanted_;
  GenomePtr genome_;
  std::shared_ptr<const Track> track_;
};

/// The part of a user's track around the view.
struct AnnotationSlice {
  Annotation::Kind kind = Annotation::Kind::intervals;
  /// Whether the file has this chromosome at all.
  bool has_chromosome = false;
  Span span;
  /// Intervals and genes that touch on screen are joined once there are too many to tell apart.
  std::vector<Feature> features;
  /// A signal's mean in each `step` of `span`.
  Bp step = 1;
  std::vector<double> values;
};

class AnnotationFeed : public Feed {
  Q_OBJECT

 public:
  AnnotationFeed(Workspace& workspace, std::filesystem::path file)
      : Feed(workspace), file_(std::move(file)) {}

  void follow(int pixels);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::string& marked_gene() const { return workspace().view.settings().marked_gene; }
  [[nodiscard]] const AnnotationSlice* slice() const { return slice_.get(); }

 private:
  void fetch();

  std::filesystem::path file_;
  std::string chromosome_;
  Span wanted_;
  Bp wanted_step_ = 0;
  Span ordered_;
  Bp ordered_step_ = 0;
  std::shared_ptr<const AnnotationSlice> slice_;
};

}  // namespace hiclens::ui
