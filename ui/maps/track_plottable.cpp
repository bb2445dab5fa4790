#include "maps/track_plottable.hpp"

#include <cmath>

#include "common/qt_text.hpp"
#include "numerics/statistics.hpp"

namespace hiclens::ui {
namespace {

constexpr QRgb a_colour = qRgb(214, 96, 77);
constexpr QRgb b_colour = qRgb(67, 147, 195);

/// 950, 12k, 3M: short enough to stand under a boundary.
QString short_count(double count) {
  if (count >= 1e6) return QString::number(qRound(count / 1e6)) + "M";
  return count >= 1e3 ? QString::number(qRound(count / 1e3)) + "k" : QString::number(count, 'g', 3);
}

}  // namespace

QCPRange RowPlottable::axis_range(QCPRange values) const {
  values.expand(0);
  if (values.size() <= 0) return {0, 1};
  return {1.1 * values.lower, 1.15 * values.upper};
}

BinRange RowPlottable::steps_in_view(const Series& series) const {
  const QCPRange steps = (keyAxis()->range() - series.start) / series.step;
  return BinRange{0, static_cast<Bin>(series.values.size())}.within(
      {qFloor(std::max(steps.lower, -1.0)), qCeil(std::min<double>(steps.upper, max_bins))});
}

std::optional<QCPRange> RowPlottable::range_of(const Series& series, double outliers) const {
  const BinRange steps = steps_in_view(series);
  if (steps.empty()) return std::nullopt;
  std::vector<double> values(series.values.begin() + steps.begin, series.values.begin() + steps.end);
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return std::nullopt;
  const auto left_out = static_cast<std::ptrdiff_t>(outliers * static_cast<double>(values.size()));
  const auto ranked = [&](std::ptrdiff_t rank) {
    std::ranges::nth_element(values, values.begin() + rank);
    return values[rank];
  };
  return QCPRange(ranked(left_out), ranked(std::ssize(values) - 1 - left_out));
}

bool RowPlottable::draw_curve(QCPPainter* painter, const Series& series, const QColor& colour) const {
  const BinRange steps =
      steps_in_view(series).widened(1, 1).within({0, static_cast<Bin>(series.values.size())});
  // Separate short lines are drawn many times faster than one long antialiased path. Steps that
  // share a screen pixel become one upright line.
  const Bin group = std::max(steps.size() / std::max(clipRect().width(), 1), 1);
  QList<QLineF> lines;
  std::optional<QPointF> before;
  for (Bin first = steps.begin / group * group; first < steps.end; first += group) {
    double low = missing;
    double high = missing;
    for (Bin at = first; at < std::min(first + group, steps.end); ++at) {
      low = std::fmin(low, series.values[at]);
      high = std::fmax(high, series.values[at]);
    }
    if (std::isnan(low)) {
      before.reset();
      continue;
    }
    const double x = series.start + ((first + (group / 2.0)) * series.step);
    const QPointF point = coordsToPixels(x, (low + high) / 2);
    lines.emplace_back(before.value_or(point - QPointF(0.5, 0)), point);
    if (high > low) lines.emplace_back(coordsToPixels(x, low), coordsToPixels(x, high));
    before = point;
  }
  painter->setAntialiasing(group == 1);
  painter->setPen(QPen(colour, 1));
  painter->drawLines(lines);
  return !lines.empty();
}

bool RowPlottable::draw_bars(QCPPainter* painter, const Series& series, const QColor& above,
                             const QColor& below, double level) const {
  const BinRange steps = steps_in_view(series);
  const Bin group = std::max(steps.size() / std::max(clipRect().width(), 1), 1);
  const double base = std::clamp(level, valueAxis()->range().lower, valueAxis()->range().upper);
  std::array<QList<QRectF>, 2> bars;
  for (Bin first = steps.begin / group * group; first < steps.end; first += group) {
    const double value = mean_of(series.values.subspan(first, std::min(group, steps.end - first)));
    if (std::isnan(value)) continue;
    const double x = series.start + (first * series.step);
    bars.at(value < base ? 1 : 0)
        .append(
            QRectF(coordsToPixels(x, value), coordsToPixels(x + (group * series.step), base)).normalized());
  }
  painter->setAntialiasing(false);
  painter->setPen(Qt::NoPen);
  for (const int side : {0, 1}) {
    painter->setBrush(side == 0 ? above : below);
    painter->drawRects(bars.at(side));
  }
  return !bars[0].empty() || !bars[1].empty();
}

std::optional<QCPRange> TrackPlottable::values_in_view() const {
  if (feed_.track() == nullptr) return std::nullopt;
  // Over a whole chromosome, a few bins at its centromere or with one contact would flatten all the others.
  const bool has_artefacts = calls_boundaries(feed_.kind()) || shown_kind() == TrackKind::ab_score;
  constexpr double artefact_share = 0.002;
  return range_of(series_of(*feed_.track()), has_artefacts ? artefact_share : 0);
}

QCPRange TrackPlottable::axis_range(QCPRange values) const {
  QCPRange range = curve_range(values);
  // The other kinds carry a note along the top.
  if (feed_.kind() == TrackKind::insulation || feed_.kind() == TrackKind::coverage) return range;
  const double head = std::min(
      static_cast<double>(QFontMetrics(small_font()).height()) / std::max(clipRect().height(), 1), 0.4);
  range.upper += range.size() * head / (1 - head);
  return range;
}

QCPRange TrackPlottable::curve_range(QCPRange values) const {
  if (shown_kind() == TrackKind::ab_score && values.size() > 0)
    return {values.lower - (values.size() / 10), values.upper};
  if (feed_.kind() == TrackKind::eigenvector) values.expand(QCPRange(-values.upper, -values.lower));
  if (!calls_boundaries(feed_.kind())) return RowPlottable::axis_range(values);
  // In halves, so that it holds still while panning, and with room at the foot for the boundaries.
  values = {std::min(std::floor(2 * values.lower) / 2, -0.5),
            std::max(std::ceil(2 * values.upper) / 2, 0.5) + 0.1};
  const double foot =
      std::min((QFontMetrics(small_font()).height() + 9.0) / std::max(clipRect().height(), 1), 0.5);
  return {values.lower - (values.size() * foot / (1 - foot)), values.upper};
}

double TrackPlottable::x_of_bin(Bin bin) const {
  return keyAxis()->coordToPixel((bin + 0.5) * static_cast<double>(feed_.track()->resolution));
}

const Boundary* TrackPlottable::boundary_near(double x) const {
  if (feed_.track() == nullptr || !feed_.track()->boundaries) return nullptr;
  const std::vector<Boundary>& boundaries = *feed_.track()->boundaries;
  const auto gap = [&](const Boundary& boundary) { return std::abs(x_of_bin(boundary.bin.index) - x); };
  const auto nearest = std::ranges::min_element(boundaries, {}, gap);
  return nearest != boundaries.end() && gap(*nearest) <= 8 ? &*nearest : nullptr;
}

double TrackPlottable::distance_to(const TrackFeed& other) const {
  if (feed_.track() == nullptr || other.track() == nullptr) return missing;
  const auto in_view = [this](const Track& track) {
    const BinRange bins = steps_in_view(series_of(track));
    return std::span(track.values).subspan(bins.empty() ? 0 : bins.begin, bins.size());
  };
  return l2_distance(in_view(*feed_.track()), in_view(*other.track()));
}

bool TrackPlottable::draw_values(QCPPainter* painter, const Track& track) const {
  const Series series = series_of(track);
  if (track.kind == TrackKind::eigenvector || track.kind == TrackKind::ab_score) {
    const double between = track.kind == TrackKind::ab_score ? mean_of(track.values) : 0;
    return draw_bars(painter, series, QColor(a_colour), QColor(b_colour), between);
  }
  if (!calls_boundaries(track.kind)) return draw_bars(painter, series, inks().curve, inks().curve);
  QColor own = inks().curve;
  for (std::size_t panel = 0; panel < overlaid_.size(); ++panel) {
    const TrackFeed& other = *overlaid_[panel];
    if (&other == &feed_) own = Inks::series(panel);
    if (&other != &feed_ && other.track() != nullptr)
      draw_curve(painter, series_of(*other.track()), Inks::series(panel));
  }
  return draw_curve(painter, series, own);
}

void TrackPlottable::draw(QCPPainter* painter) {
  const Track* track = feed_.track();
  if (track == nullptr) {
    draw_note(painter, feed_.status(), Qt::AlignCenter);
    return;
  }
  if (!draw_values(painter, *track)) {
    draw_note(painter, track->lacks_guide ? to_qt(track->note) : "Too few contacts here. Try coarser bins.",
              Qt::AlignCenter);
    return;
  }
  const bool none = feed_.kind() == TrackKind::insulation && track->boundaries && track->boundaries->empty();
  draw_note(painter, none ? "No boundary stands out from chance" : feed_.status(),
            Qt::AlignBottom | Qt::AlignHCenter);
  QStringList notes{to_qt(track->note)};
  if (track->kind != feed_.kind()) notes.prepend(name_of(track->kind).label);
  notes.removeAll("");
  draw_note(painter, notes.join(", "), Qt::AlignTop | Qt::AlignLeft);
  painter->setFont(small_font());
  draw_distances(painter);
  if (track->boundaries) draw_boundaries(painter, *track);
}

void TrackPlottable::draw_distances(QCPPainter* painter) const {
  QRect area = clipRect().adjusted(4, 1, -4, 0);
  for (std::size_t panel = overlaid_.size(); panel-- > 0;) {
    const double distance = distance_to(*overlaid_[panel]);
    if (overlaid_[panel] == &feed_ || std::isnan(distance)) continue;
    const QString text = "  L2 " + QString::number(distance, 'f', 1);
    const QRect used = painter->boundingRect(area, Qt::AlignTop | Qt::AlignRight, text);
    painter->fillRect(used, inks().ground);
    painter->setPen(Inks::series(panel));
    painter->drawText(used, Qt::AlignCenter, text);
    area.setRight(used.left());
  }
}

void TrackPlottable::draw_boundaries(QCPPainter* painter, const Track& track) const {
  const QFontMetricsF metrics(small_font());
  const QRectF area = clipRect();
  const double foot = area.bottom() - metrics.height();
  const auto in_view = [&](const Boundary& boundary) {
    return x_of_bin(boundary.bin.index) >= area.left() && x_of_bin(boundary.bin.index) <= area.right();
  };
  const bool crowded =
      static_cast<double>(std::ranges::count_if(*track.boundaries, in_view)) > area.width() / 10;
  double free_from = area.left();
  painter->setAntialiasing(!crowded);
  for (const Boundary& boundary : *track.boundaries) {
    if (!in_view(boundary)) continue;
    const double x = x_of_bin(boundary.bin.index);
    painter->setPen(QPen(inks().boundary, 1, crowded ? Qt::SolidLine : Qt::DotLine));
    painter->drawLine(
        QLineF(x, crowded ? foot : valueAxis()->coordToPixel(track.values[boundary.bin.index]), x, foot - 6));
    if (crowded) continue;
    painter->setPen(Qt::NoPen);
    painter->setBrush(inks().boundary);
    painter->drawPolygon(QPolygonF{{x, foot - 7}, {x - 4, foot}, {x + 4, foot}});

    const QString support = QString("%1·%2·%3")
                                .arg(short_count(boundary.raw_left), short_count(boundary.raw_across),
                                     short_count(boundary.raw_right));
    const double half = metrics.horizontalAdvance(support) / 2;
    if (x - half < free_from || x + half > area.right()) continue;
    painter->setPen(inks().boundary);
    painter->drawText(QPointF(x - half, foot + metrics.ascent()), support);
    free_from = x + half + 6;
  }
}

}  // namespace hiclens::ui
