#include "maps/annotation_plottable.hpp"

#include "common/qt_text.hpp"

namespace hiclens::ui {

namespace {

/// In lines of text.
constexpr double feature_thickness = 0.55;

QString label_of(const Feature& feature) {
  return (feature.strand == '-' ? "‹" : "") + to_qt(feature.name) + (feature.strand == '+' ? "›" : "");
}

}  // namespace

RowPlottable::Series AnnotationPlottable::signal() const {
  const AnnotationSlice* slice = feed_.slice();
  return slice != nullptr
             ? Series{slice->values, static_cast<double>(slice->span.start), static_cast<double>(slice->step)}
             : Series();
}

std::optional<QCPRange> AnnotationPlottable::values_in_view() const { return range_of(signal()); }

std::pair<double, double> AnnotationPlottable::pixels_of(Span span) const {
  const double left = keyAxis()->coordToPixel(static_cast<double>(span.start));
  return {left, std::max(keyAxis()->coordToPixel(static_cast<double>(span.end)), left + 1)};
}

void AnnotationPlottable::draw(QCPPainter* painter) {
  const AnnotationSlice* slice = feed_.slice();
  if (slice == nullptr || !slice->has_chromosome) {
    draw_note(painter, slice == nullptr ? feed_.status() : "Nothing on this chromosome", Qt::AlignCenter);
  } else if (slice->kind == Annotation::Kind::signal) {
    draw_bars(painter, signal(), inks().curve, inks().note);
  } else if (slice->kind == Annotation::Kind::pairs && !slice->features.empty() &&
             !slice->features.front().parts.empty()) {
    draw_arcs(painter, slice->features);
  } else {
    draw_lanes(painter, slice->features);
  }
}

void AnnotationPlottable::draw_lanes(QCPPainter* painter, const std::vector<Feature>& features) const {
  painter->setFont(small_font());
  painter->setAntialiasing(false);
  const QFontMetricsF metrics(small_font());
  const QRectF area = QRectF(clipRect()).adjusted(0, 2, 0, -1);
  std::vector<double> free_from(std::max(static_cast<int>(area.height() / metrics.height()), 1),
                                area.left() - 1);
  const double lane_height = area.height() / static_cast<double>(free_from.size());
  const auto in_view = [&](const Feature& feature) {
    return pixels_of(feature.span).second >= area.left() && pixels_of(feature.span).first <= area.right();
  };
  // Names are written only while there is room for most of them.
  const bool named = static_cast<double>(std::ranges::count_if(features, in_view)) * 3 * metrics.height() <
                     area.width() * static_cast<double>(free_from.size());
  struct Label {
    QRectF place;
    QString text;
  };
  std::vector<Label> labels;
  const auto is_marked = [&](const Feature& feature) {
    return !feature.name.empty() && feature.name == feed_.marked_gene() && in_view(feature);
  };
  // The gene that was searched for has the top lane to itself.
  if (const auto marked = std::ranges::find_if(features, is_marked); marked != features.end()) {
    draw_marked(painter, *marked, QRectF(area.topLeft(), QSizeF(area.width(), lane_height)));
    free_from.front() = std::numeric_limits<double>::infinity();
  }
  for (const Feature& feature : features) {
    if (!in_view(feature) || is_marked(feature)) continue;
    const auto [left, right] = pixels_of(feature.span);
    auto lane = std::ranges::find_if(free_from, [&](double x) { return x <= std::max(left, area.left()); });
    if (lane == free_from.end()) lane = std::ranges::min_element(free_from);
    const double top = area.top() + (static_cast<double>(lane - free_from.begin()) * lane_height);
    // A name that a later feature would run into is left out.
    std::erase_if(labels,
                  [&](const Label& label) { return label.place.top() == top && label.place.right() > left; });
    draw_feature(painter, feature, top + (lane_height / 2), feature_thickness * metrics.height(),
                 inks().curve);
    const QString name = label_of(feature);
    const QRectF place(right + (0.35 * metrics.height()), top, metrics.horizontalAdvance(name) + 3,
                       lane_height);
    const bool fits = named && !feature.name.empty() && place.left() > *lane && place.right() < area.right();
    if (fits) labels.push_back({place, name});
    *lane = std::max(*lane, fits ? place.right() : right);
  }
  painter->setPen(inks().text);
  for (const Label& label : labels) painter->drawText(label.place, Qt::AlignVCenter, label.text);
}

void AnnotationPlottable::draw_marked(QCPPainter* painter, const Feature& gene, const QRectF& lane) const {
  const QFontMetricsF metrics(small_font());
  draw_feature(painter, gene, lane.center().y(), feature_thickness * metrics.height(), inks().boundary);
  const auto [left, right] = pixels_of(gene.span);
  const double gap = 0.35 * metrics.height();
  const double width = metrics.horizontalAdvance(label_of(gene)) + 3;
  const double start =
      right + gap + width < lane.right() ? right + gap : std::max(left - gap - width, lane.left());
  painter->setPen(inks().boundary);
  painter->drawText(QRectF(start, lane.top(), width, lane.height()), Qt::AlignVCenter, label_of(gene));
}

void AnnotationPlottable::draw_feature(QCPPainter* painter, const Feature& feature, double middle,
                                       double thickness, const QColor& colour) const {
  const auto fill = [&](Span span, double height) {
    const auto [left, right] = pixels_of(span);
    painter->fillRect(QRectF(left, middle - (height / 2), right - left, height), colour);
  };
  fill(feature.span, feature.parts.empty() ? thickness : 1.2);
  for (const Span exon : feature.parts) fill(exon, thickness);
}

void AnnotationPlottable::draw_arcs(QCPPainter* painter, const std::vector<Feature>& pairs) const {
  const QRectF area = clipRect();
  painter->setAntialiasing(pairs.size() < 200);
  painter->setPen(QPen(inks().curve, 1));
  painter->setBrush(Qt::NoBrush);
  for (const Feature& pair : pairs) {
    const auto [left, right] = pixels_of({pair.parts[0].middle(), pair.parts[1].middle()});
    const double height = std::min(area.height() - 3, 3 * std::sqrt(right - left));
    painter->drawArc(QRectF(left, area.bottom() - height, right - left, 2 * height), 0, 180 * 16);
  }
}

}  // namespace hiclens::ui
