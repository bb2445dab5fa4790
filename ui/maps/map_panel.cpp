#include "maps/map_panel.hpp"

#include "common/qt_text.hpp"
#include "maps/annotation_plottable.hpp"
#include "model/descriptions.hpp"
#include "plot/colour_bar.hpp"
#include "plot/tickers.hpp"

namespace hiclens::ui {
namespace {

/// Each chromosome's name at its middle, as far as there is room.
QSharedPointer<QCPAxisTicker> chromosome_ticker(const ViewState& view, const QCPAxis& axis, int pixels) {
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  const Bins bins(view.subject()->info.genome, view.resolution());
  const QFontMetricsF metrics(axis.tickLabelFont());
  double free_from = -metrics.height();
  for (int chromosome = 0; chromosome < bins.genome().size(); ++chromosome) {
    const QString name = to_qt(bins.genome()[chromosome].name).remove(QRegularExpression("^chr")).left(6);
    const double middle = (bins.of(chromosome).begin + bins.of(chromosome).end) / 2.0;
    const double half =
        (axis.orientation() == Qt::Horizontal ? metrics.horizontalAdvance(name) + 4 : metrics.height()) / 2;
    if ((middle / bins.size() * pixels) - half < free_from) continue;
    ticker->addTick(middle * static_cast<double>(bins.resolution()), name);
    free_from = (middle / bins.size() * pixels) + half;
  }
  return ticker;
}

void set_genome_axis(QCPAxis& axis, const ViewState& view, const QCPRange& range, const QString& name,
                     bool labelled) {
  const int pixels =
      axis.orientation() == Qt::Horizontal ? axis.axisRect()->width() : axis.axisRect()->height();
  const int line = QFontMetrics(axis.tickLabelFont()).height();
  axis.setRange(range);
  axis.setTicker(view.locus().whole_genome ? chromosome_ticker(view, axis, pixels)
                                           : QSharedPointer<GenomeTicker>::create());
  axis.ticker()->setTickCount(std::max(pixels / (6 * line), 2));
  axis.setTickLabels(labelled);
  const QString label = view.locus().whole_genome
                            ? "Chromosome"
                            : QString("%1 (%2)").arg(name, GenomeTicker::unit_for(range).name);
  axis.setLabel(labelled
                    ? QFontMetrics(axis.labelFont()).elidedText(label, Qt::ElideMiddle, pixels + (2 * line))
                    : QString());
}

}  // namespace

MapPanel::MapPanel(FreeLayout& layout, Workspace& workspace, const Inks& inks,
                   const std::vector<TrackKind>& tracks, const AnnotationFeeds& annotations,
                   const std::function<void()>& changed)
    : view_(workspace.view),
      feed_(workspace),
      title_(layout.add_text(1, true, inks.text)),
      map_(layout.add_frame(QCPAxis::atLeft | QCPAxis::atBottom, inks)),
      bar_(layout.add_frame(QCPAxis::atRight, inks)) {
  auto* heatmap = new HeatmapPlottable(map_, inks, view_, feed_);
  const auto add_row = [&] { return layout.add_frame(QCPAxis::atLeft | QCPAxis::atBottom, inks); };
  for (const TrackKind kind : tracks) {
    QCPAxisRect* frame = add_row();
    y_of(frame)->grid()->setVisible(true);
    const TrackFeed& feed = *track_feeds_.emplace_back(std::make_unique<TrackFeed>(workspace, kind));
    rows_.push_back(
        {frame, tracks_.emplace_back(new TrackPlottable(frame, inks, feed)), name_of(kind).short_label});
  }
  if (view_.settings().outline_domains && !tracks.empty())
    heatmap->outline_domains_of(track_feeds_.front().get());
  for (const auto& feed : annotations) {
    QCPAxisRect* frame = add_row();
    rows_.push_back({frame, new AnnotationPlottable(frame, inks, *feed),
                     view_.track_name(feed->file()).section('.', 0, 0)});
    heatmap->mark_loops_of(feed.get());
  }
  for (const Row& row : rows_)
    y_of(row.frame)->setTickLabelFont(scaled_font(layout.parentPlot()->font(), 0.85));
  for (const Feed* feed : feeds()) QObject::connect(feed, &Feed::changed, feed, changed);
}

std::vector<const Feed*> MapPanel::feeds() const {
  std::vector<const Feed*> all{&feed_};
  for (const auto& feed : track_feeds_) all.push_back(feed.get());
  return all;
}

void MapPanel::place(const PanelPlace& place) {
  place_ = place;
  shown_scale_.reset();
  title_->setOuterRect(place.title);
  map_->setOuterRect(place.map);
  bar_->setOuterRect(place.bar);
  bar_->setVisible(false);
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    rows_[index].frame->setOuterRect(place.rows[index]);
    label_row(index);
  }
}

void MapPanel::label_row(std::size_t row) {
  QCPAxis& axis = *y_of(rows_[row].frame);
  const QString& label = rows_[row].label;
  const int height = place_.rows[row].height();
  // A short row gets a smaller label before a shortened one.
  const QFont usual = axis.tickLabelFont();
  const double needed = QFontMetricsF(usual).horizontalAdvance(label) + 1;
  axis.setLabelFont(scaled_font(usual, std::clamp(height / needed, 0.72, 1.0)));
  const QFontMetrics metrics(axis.labelFont());
  axis.ticker()->setTickCount(std::clamp(height / metrics.height() / 2, 1, 3));
  axis.setTickLabels(place_.leftmost);
  axis.setLabel(place_.leftmost ? metrics.elidedText(label, Qt::ElideRight, height + (metrics.height() / 2))
                                : QString());
}

void MapPanel::fit_row(std::size_t row, const std::optional<QCPRange>& values) {
  Row& own = rows_[row];
  y_of(own.frame)->setRange(own.plottable->axis_range(values.value_or(QCPRange())));
  y_of(own.frame)->setTicks(values.has_value());
  const auto kind = own.plottable->shown_kind();
  if (!kind || row >= place_.rows.size() || own.label == name_of(*kind).short_label) return;
  own.label = name_of(*kind).short_label;
  label_row(row);
}

void MapPanel::set_axes(bool split) {
  const ViewState::Extent extent = view_.extent();
  const QCPRange across(extent.left, extent.left + extent.span);
  const QString name = to_qt(view_.locus().chromosome);
  set_genome_axis(*x_of(map_), view_, across, name, place_.lowest && rows_.empty());
  for (const Row& row : rows_)
    set_genome_axis(*x_of(row.frame), view_, across, name, place_.lowest && &row == &rows_.back());

  y_of(map_)->setRangeReversed(!view_.is_triangle());
  if (view_.is_triangle()) {
    // A pixel stays square, so the distance that fits follows from the frame's shape.
    const double distance = 2 * extent.span * map_->height() / std::max(map_->width(), 1);
    const QCPRange up = split ? QCPRange(-distance / 2, distance / 2) : QCPRange(0, distance);
    set_genome_axis(*y_of(map_), view_, up, "Distance", place_.leftmost);
  } else {
    set_genome_axis(*y_of(map_), view_, {extent.top, extent.top + extent.span},
                    to_qt(view_.locus().row_chromosome), place_.leftmost);
  }
}

void MapPanel::show(const PanelSpec& spec, const std::vector<PanelContent>& sharing, double density) {
  set_axes(spec.mode == PanelMode::split);
  set_fitted_text(*title_, panel_title(view_, spec));
  const auto content = view_.content_of(spec);
  // Turned by 45°, an entry needs a wider base to be sure of a pixel.
  const double pixels = density * map_->width() / (view_.is_triangle() ? 1.5 : 1);
  const Bp beyond = view_.is_triangle() ? static_cast<Bp>(y_of(map_)->range().upper / 2) : 0;
  feed_.follow(content, sharing, window_of(view_, view_.resolution(), qRound(pixels), beyond));
  for (const auto& feed : track_feeds_)
    feed->follow(content && content->units() != PanelContent::Units::distance ? content->first : MapSpec());
}

void MapPanel::show_scale(const MapTile& tile, const PanelContent& content) {
  if (place_.bar.isEmpty()) return;
  const QString label =
      QFontMetrics(bar_->axis(QCPAxis::atRight)->labelFont())
          .elidedText(units_label(content), Qt::ElideRight, place_.bar.height() + (2 * place_.bar.width()));
  if (shown_scale_ == tile.scale && label == bar_->axis(QCPAxis::atRight)->label()) return;
  shown_scale_ = tile.scale;
  bar_->setVisible(true);
  show_colour_bar(*bar_, tile.scale, label);
}

std::optional<float> MapPanel::value_at(double x, double y) const {
  const MapTile* tile = feed_.tile();
  if (tile == nullptr || tile->resolution != feed_.content().first.resolution) return std::nullopt;
  const auto row = static_cast<Bin>(std::floor(y / static_cast<double>(tile->resolution)));
  const auto column = static_cast<Bin>(std::floor(x / static_cast<double>(tile->resolution)));
  const Raster& raster = tile->picture.raster;
  if (!raster.rows.contains(row) || !raster.columns.contains(column)) return std::nullopt;
  return raster.values[raster.index(row, column)];
}

}  // namespace hiclens::ui
