#pragma once

#include "maps/colour_scale.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {

/// A rendered piece of a map: the view and a margin around it.
struct MapTile {
  /// Its bins count from the chromosome's start.
  Raster raster;
  QImage image;
  ColourScale scale;
  Bp resolution = 0;
  /// Base pairs from the diagonal at which predictions end; 0 for raw counts.
  Bp reach = 0;
  QString device;
};

/// Keeps one panel's tile and insulation track in step with the view, computing in the background.
class PanelFeed : public QObject {
  Q_OBJECT

 public:
  explicit PanelFeed(Workspace& workspace);

  /// `pixels`: the panel's side on screen.
  void follow(const PanelSource& source, int pixels);
  void clear();

  [[nodiscard]] const PanelSource& source() const { return wanted_.source; }
  /// Null until there is one for this subject, method and chromosome.
  [[nodiscard]] const std::shared_ptr<const MapTile>& tile() const { return tile_; }
  [[nodiscard]] const std::shared_ptr<const InsulationTrack>& track() const { return track_; }
  [[nodiscard]] bool has_boundaries() const { return has_boundaries_; }
  /// Progress or a failure, to show in place of what is missing.
  [[nodiscard]] const QString& tile_status() const { return tile_status_; }
  [[nodiscard]] const QString& track_status() const { return track_status_; }
  [[nodiscard]] bool is_busy() const { return drawing_.is_running() || measuring_.is_running(); }

 signals:
  void changed();

 private:
  /// All that a tile depends on.
  struct TileOrder {
    PanelSource source;
    int chromosome = -1;
    bool log_colours = true;
    double contrast = 0;
    Bin stride = 1;
    BinRange rows;
    BinRange columns;

    [[nodiscard]] bool covers(const TileOrder& view) const;
  };

  static MapTile render(MapStore& store, const TileOrder& order, const Job& job);
  void draw();
  void measure(bool with_boundaries);

  Workspace& workspace_;
  TileOrder wanted_;
  TileOrder ordered_;
  Bin window_ = 0;
  std::shared_ptr<const MapTile> tile_;
  std::shared_ptr<const InsulationTrack> track_;
  bool has_boundaries_ = false;
  QString tile_status_;
  QString track_status_;
  Request drawing_;
  Request measuring_;
};

}  // namespace hiclens::ui
