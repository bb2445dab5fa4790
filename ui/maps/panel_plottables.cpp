#include "maps/panel_plottables.hpp"

#include <cmath>

namespace hiclens::ui {
namespace {

constexpr QRgb curve_colour = qRgb(31, 78, 140);
constexpr QRgb boundary_colour = qRgb(0, 128, 112);
constexpr QRgb note_colour = qRgb(96, 96, 96);

/// 950, 12k, 3M: short enough to stand under a boundary.
QString short_count(double count) {
  if (count >= 1e6) return QString::number(qRound(count / 1e6)) + "M";
  return count >= 1e3 ? QString::number(qRound(count / 1e3)) + "k" : QString::number(count, 'g', 3);
}

}  // namespace

void FeedPlottable::draw_note(QCPPainter* painter, const QString& text, Qt::Alignment alignment) const {
  painter->setPen(QColor(note_colour));
  painter->setFont(mParentPlot->font());
  painter->drawText(clipRect().adjusted(8, 3, -8, -3), alignment.toInt() | Qt::TextWordWrap, text);
}

void HeatmapPlottable::draw(QCPPainter* painter) {
  const auto& tile = feed().tile();
  if (!tile) {
    draw_note(painter, feed().tile_status(), Qt::AlignCenter);
    return;
  }
  const Raster& raster = tile->raster;
  const auto corner = [&](int across, int down) {
    const auto size = static_cast<double>(tile->resolution);
    return coordsToPixels(size * (raster.columns.begin + (across * raster.stride)),
                          size * (raster.rows.begin + (down * raster.stride)));
  };
  painter->setRenderHint(QPainter::SmoothPixmapTransform, false);
  painter->setAntialiasing(false);
  painter->drawImage(QRectF(corner(0, 0), corner(raster.width(), raster.height())), tile->image);

  if (tile->reach == 0) return;
  painter->setAntialiasing(true);
  painter->setPen(QPen(QColor(70, 90, 120), 1, Qt::DashLine));
  const QCPRange x = keyAxis()->range();
  for (const double side : {-1.0, 1.0}) {
    const double offset =
        side * (static_cast<double>(tile->reach) - (static_cast<double>(tile->resolution) / 2));
    painter->drawLine(
        QLineF(coordsToPixels(x.lower, x.lower + offset), coordsToPixels(x.upper, x.upper + offset)));
  }
}

double InsulationPlottable::x_of(Bin bin) const {
  return keyAxis()->coordToPixel((bin + 0.5) * static_cast<double>(feed().source().resolution));
}

BinRange InsulationPlottable::bins_in_view() const {
  if (!feed().track()) return {};
  const QCPRange bins = keyAxis()->range() / static_cast<double>(feed().source().resolution);
  const BinRange all{0, static_cast<Bin>(feed().track()->insulation.score.size())};
  return all.within({static_cast<Bin>(bins.lower) - 1, static_cast<Bin>(bins.upper) + 2});
}

QCPRange InsulationPlottable::scores_in_view() const {
  QCPRange range(0, 0);
  const BinRange bins = bins_in_view();
  for (Bin bin = bins.begin; bin < bins.end; ++bin) {
    if (const double score = feed().track()->insulation.score[bin]; !std::isnan(score)) range.expand(score);
  }
  return range;
}

const Boundary* InsulationPlottable::boundary_near(double x) const {
  if (!feed().track()) return nullptr;
  const std::vector<Boundary>& boundaries = feed().track()->boundaries;
  const auto gap = [&](const Boundary& boundary) { return std::abs(x_of(boundary.bin) - x); };
  const auto nearest = std::ranges::min_element(boundaries, {}, gap);
  return nearest != boundaries.end() && gap(*nearest) <= 8 ? &*nearest : nullptr;
}

void InsulationPlottable::draw(QCPPainter* painter) {
  if (!feed().track()) {
    draw_note(painter, feed().track_status() == feed().tile_status() ? QString() : feed().track_status(),
              Qt::AlignCenter);
    return;
  }
  painter->setAntialiasing(true);
  if (!draw_curve(painter)) {
    draw_note(painter, "Too few contacts for an insulation score here. Try coarser bins or a wider window.",
              Qt::AlignCenter);
  } else if (feed().has_boundaries() && feed().track()->boundaries.empty()) {
    draw_note(painter, "No boundary on this chromosome stands out from chance",
              Qt::AlignBottom | Qt::AlignHCenter);
  } else {
    draw_note(painter, feed().track_status(), Qt::AlignBottom | Qt::AlignHCenter);
  }
  draw_boundaries(painter);
}

bool InsulationPlottable::draw_curve(QCPPainter* painter) const {
  const std::vector<double>& scores = feed().track()->insulation.score;
  const BinRange bins = bins_in_view();
  // Separate short lines are drawn many times faster than one long antialiased path.
  QList<QLineF> lines;
  const auto point = [&](Bin bin) { return QPointF(x_of(bin), valueAxis()->coordToPixel(scores[bin])); };
  const auto scored = [&](Bin bin) { return bins.contains(bin) && !std::isnan(scores[bin]); };
  for (Bin bin = bins.begin; bin < bins.end; ++bin) {
    if (!scored(bin)) continue;
    if (scored(bin + 1)) lines.emplace_back(point(bin), point(bin + 1));
    if (!scored(bin - 1) && !scored(bin + 1)) lines.emplace_back(point(bin), point(bin) + QPointF(1, 0));
  }
  painter->setPen(QPen(QColor(curve_colour), 1, Qt::SolidLine, Qt::RoundCap));
  painter->drawLines(lines);
  return !lines.empty();
}

void InsulationPlottable::draw_boundaries(QCPPainter* painter) const {
  QFont font = mParentPlot->font();
  font.setPointSizeF(0.8 * font.pointSizeF());
  painter->setFont(font);
  const QFontMetricsF metrics(font);
  const QRectF area = clipRect();
  const double foot = area.bottom() - metrics.height() - 1;
  double free_from = area.left();
  for (const Boundary& boundary : feed().track()->boundaries) {
    const double x = x_of(boundary.bin);
    if (x < area.left() || x > area.right()) continue;
    painter->setPen(QPen(QColor(boundary_colour), 1, Qt::DotLine));
    painter->drawLine(
        QLineF(x, valueAxis()->coordToPixel(feed().track()->insulation.score[boundary.bin]), x, foot - 6));
    painter->setPen(Qt::NoPen);
    painter->setBrush(QColor(boundary_colour));
    painter->drawPolygon(QPolygonF{{x, foot - 7}, {x - 4, foot}, {x + 4, foot}});

    const QString support = QString("%1·%2·%3")
                                .arg(short_count(boundary.raw_left), short_count(boundary.raw_across),
                                     short_count(boundary.raw_right));
    const double half = metrics.horizontalAdvance(support) / 2;
    if (x - half < free_from || x + half > area.right()) continue;
    painter->setPen(QColor(boundary_colour).darker(130));
    painter->drawText(QPointF(x - half, foot + metrics.ascent()), support);
    free_from = x + half + 5;
  }
}

}  // namespace hiclens::ui
