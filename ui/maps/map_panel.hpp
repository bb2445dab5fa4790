#pragma once

#include "maps/canvas_layout.hpp"
#include "maps/heatmap_plottable.hpp"
#include "maps/track_plottable.hpp"

namespace hiclens::ui {

using AnnotationFeeds = std::vector<std::unique_ptr<AnnotationFeed>>;

/// One panel of the canvas: a title, a heatmap, perhaps a colour bar, and tracks on the same axis.
class MapPanel {
 public:
  struct Row {
    QCPAxisRect* frame;
    RowPlottable* plottable;
    QString label;
  };

  /// `layout` owns the elements. `changed` is called whenever there is something new to draw.
  MapPanel(FreeLayout& layout, Workspace& workspace, const Inks& inks, const std::vector<TrackKind>& tracks,
           const AnnotationFeeds& annotations, const std::function<void()>& changed);

  [[nodiscard]] const TileFeed& feed() const { return feed_; }
  [[nodiscard]] QCPAxisRect& map() const { return *map_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// The computed tracks, which are the first rows.
  [[nodiscard]] const std::vector<TrackPlottable*>& tracks() const { return tracks_; }
  [[nodiscard]] QString title() const { return title_->text(); }
  [[nodiscard]] int width_of_title(const QString& text) const {
    return QFontMetrics(title_->font()).horizontalAdvance(text);
  }
  /// Every one of its feeds.
  [[nodiscard]] std::vector<const Feed*> feeds() const;

  void set_title_colour(const QColor& colour) { title_->setTextColor(colour); }
  void place(const PanelPlace& place);
  /// `density`: image pixels for each of the plot's.
  void show(const PanelSpec& spec, const std::vector<PanelContent>& sharing, double density);
  /// Fits a row's axis to the `values` that all panels have in it, and names what it shows.
  void fit_row(std::size_t row, const std::optional<QCPRange>& values);
  /// `tile` is its own or, under a shared scale, any panel's.
  void show_scale(const MapTile& tile, const PanelContent& content);

  /// The value at a point of the map, if the tile has it.
  [[nodiscard]] std::optional<float> value_at(double x, double y) const;

 private:
  void set_axes(bool split);
  void label_row(std::size_t row);

  const ViewState& view_;
  TileFeed feed_;
  std::vector<std::unique_ptr<TrackFeed>> track_feeds_;
  QCPTextElement* title_;
  QCPAxisRect* map_;
  QCPAxisRect* bar_;
  std::vector<Row> rows_;
  std::vector<TrackPlottable*> tracks_;
  PanelPlace place_;
  std::optional<ColourScale> shown_scale_;
};

}  // namespace hiclens::ui
