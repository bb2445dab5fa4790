#include "maps/map_panel.hpp"

#include "common/qt_text.hpp"
#include "maps/frames.hpp"
#include "maps/tickers.hpp"

namespace hiclens::ui {
namespace {

QCPAxisRect* framed_rect(QCustomPlot& plot, QCPLayoutGrid& layout) {
  auto* rect = new QCPAxisRect(&plot);
  layout.addElement(rect);
  make_plain_frame(*rect, QCPAxis::atLeft | QCPAxis::atBottom);
  rect->axis(QCPAxis::atBottom)->setTicker(QSharedPointer<GenomeTicker>::create());
  return rect;
}

QCPAxis* x_of(const QCPAxisRect* rect) { return rect->axis(QCPAxis::atBottom); }
QCPAxis* y_of(const QCPAxisRect* rect) { return rect->axis(QCPAxis::atLeft); }

}  // namespace

MapPanel::MapPanel(QCustomPlot& plot, QCPLayoutGrid& layout, Workspace& workspace, bool is_first)
    : feed_(workspace),
      title_(new QCPTextElement(&plot)),
      map_(framed_rect(plot, layout)),
      track_(framed_rect(plot, layout)),
      insulation_(new InsulationPlottable(x_of(track_), y_of(track_), feed_)),
      is_first_(is_first) {
  new HeatmapPlottable(x_of(map_), y_of(map_), feed_);  // the plot owns it
  layout.addElement(title_);
  QFont bold = plot.font();
  bold.setBold(true);
  title_->setFont(bold);
  title_->setTextFlags(Qt::AlignCenter);
  x_of(map_)->setTickLabels(false);
  y_of(map_)->setTicker(QSharedPointer<GenomeTicker>::create());
  y_of(map_)->setRangeReversed(true);
  y_of(track_)->ticker()->setTickCount(3);
  y_of(track_)->grid()->setVisible(true);
  y_of(track_)->grid()->setPen(Qt::NoPen);
  y_of(track_)->grid()->setZeroLinePen(QColor(205, 205, 205));
  for (const QCPAxisRect* rect : {map_, track_}) y_of(rect)->setTickLabels(is_first);
}

void MapPanel::place(const QRect& title, const QRect& map, const QRect& track) {
  title_->setOuterRect(title);
  map_->setOuterRect(map);
  track_->setOuterRect(track);
  for (QCPAxis* axis : {x_of(map_), y_of(map_), x_of(track_)})
    axis->ticker()->setTickCount(std::max(map.width() / 90, 2));
}

QString MapPanel::title(const ViewState& view) const {
  const PanelSource& source = feed_.source();
  const QString bins = to_qt(format_bp(source.resolution));
  const auto label = [](const std::string& name) {
    const auto method = std::ranges::find(methods(), name, &Method::name);
    return to_qt(method == methods().end() ? name : method->label);
  };
  if (const auto& stored = view.info().prediction; stored && source.kind == PanelSource::Kind::stored) {
    return QString("Stored %1 result at %2%3")
        .arg(label(stored->method), bins, stored->resolution < source.resolution ? " (summed)" : "");
  }
  if (source.kind == PanelSource::Kind::raw) return "Raw at " + bins;
  return QString("Enhanced with %1 at %2").arg(label(source.recipe.method), bins);
}

void MapPanel::show(const ViewState& view, const PanelSource& source) {
  const ProjectView& settings = view.settings();
  const auto range_from = [&](Bp start) {
    return QCPRange(static_cast<double>(start), static_cast<double>(start + settings.span));
  };
  const auto axis_label = [&](const QCPAxis* axis) {
    return QString("%1 (%2)").arg(to_qt(settings.chromosome), GenomeTicker::unit_for(axis->range()).name);
  };
  x_of(map_)->setRange(range_from(settings.left));
  y_of(map_)->setRange(range_from(settings.top));
  x_of(track_)->setRange(range_from(settings.left));
  x_of(track_)->setLabel(axis_label(x_of(track_)));
  if (is_first_) {
    y_of(map_)->setLabel(axis_label(y_of(map_)));
    y_of(track_)->setLabel("Insulation (log₂)");
  }
  feed_.follow(source, qRound(map_->width() * map_->parentPlot()->devicePixelRatioF()));
  title_->setText(title(view));
}

std::optional<float> MapPanel::value_at(double x, double y) const {
  const auto& tile = feed_.tile();
  if (!tile || tile->resolution != feed_.source().resolution) return std::nullopt;
  const auto row = static_cast<Bin>(y / static_cast<double>(tile->resolution));
  const auto column = static_cast<Bin>(x / static_cast<double>(tile->resolution));
  const Raster& raster = tile->raster;
  if (!raster.rows.contains(row) || !raster.columns.contains(column)) return std::nullopt;
  return raster.values[raster.index(row, column)];
}

}  // namespace hiclens::ui
