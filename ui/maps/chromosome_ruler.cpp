#include "maps/chromosome_ruler.hpp"

#include <QHelpEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include "common/qt_text.hpp"
#include "common/theme.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {

namespace {

/// Of the text's colour. Centromeres are red.
QColor stain_colour(const std::string& stain, QColor ink) {
  if (stain == "acen") return {200, 60, 50, 200};
  constexpr std::string_view positive = "gpos";
  double darkness = stain == "gvar" || stain == "stalk" ? 0.3 : 0;
  if (stain.starts_with(positive)) darkness = parse_number(stain.substr(positive.size())).value_or(100) / 100;
  ink.setAlphaF(static_cast<float>(0.55 * std::clamp(darkness, 0.0, 1.0)));
  return ink;
}

}  // namespace

ChromosomeRuler::ChromosomeRuler(Workspace& workspace, QWidget* parent)
    : QWidget(parent), view_(workspace.view), reading_(workspace.workers) {
  setObjectName("ruler");
  setFixedHeight(fontMetrics().height() + 12);
  setCursor(Qt::PointingHandCursor);
  connect(&view_, &ViewState::changed, this, [this] {
    if (std::exchange(bands_file_, view_.annotation().bands) != view_.annotation().bands) read_bands();
    update();
  });
}

void ChromosomeRuler::read_bands() {
  bands_.clear();
  reading_.cancel();
  if (bands_file_.empty()) return;
  reading_.start(
      Priority::view, [file = bands_file_](const Job& job) { return read_cytobands(file, job); },
      [this](std::vector<Cytoband> bands) {
        bands_ = std::move(bands);
        update();
      });
}

std::vector<Cytoband> ChromosomeRuler::bands_in_view() const {
  if (!view_.subject() || view_.locus().whole_genome) return {};
  std::vector<Cytoband> own;
  std::ranges::copy_if(bands_, std::back_inserter(own),
                       [&, shown = view_.columns().chromosome](const Cytoband& band) {
                         return view_.genome().find(band.chromosome) == shown;
                       });
  return own;
}

bool ChromosomeRuler::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip && view_.subject()) {
    const auto position = static_cast<Bp>(position_at(static_cast<QHelpEvent*>(event)->x()));
    QString text = "Click or drag to move along the chromosome.";
    for (const Cytoband& band : bands_in_view()) {
      if (position >= band.span.start && position < band.span.end && !band.name.empty())
        text.prepend("Band " + to_qt(band.name) + ". ");
    }
    setToolTip(plain_tooltip(text));
  }
  return QWidget::event(event);
}

QRectF ChromosomeRuler::bar() const {
  // A chromosome's name and length stand beside it.
  const double margin = view_.locus().whole_genome ? 0 : 7 * fontMetrics().horizontalAdvance('0');
  return QRectF(rect()).adjusted(12.5 + margin, 5.5, -12.5 - margin, -3.5);
}

QRectF ChromosomeRuler::area_of(Span span) const {
  const double scale = bar().width() / length();
  return {bar().left() + (static_cast<double>(span.start) * scale), bar().top(),
          static_cast<double>(span.end - span.start) * scale, bar().height()};
}

void ChromosomeRuler::draw_bands(QPainter& painter) const {
  QPainterPath outline;
  outline.addRoundedRect(bar(), 5, 5);
  painter.save();
  painter.setClipPath(outline);
  for (const Cytoband& band : bands_in_view()) {
    const QRectF area = area_of(band.span);
    painter.fillRect(area, stain_colour(band.stain, Inks::of(palette()).text));
    painter.setPen(Inks::of(palette()).text);
    if (painter.fontMetrics().horizontalAdvance(to_qt(band.name)) + 6 < area.width())
      painter.drawText(area, Qt::AlignCenter, to_qt(band.name));
  }
  painter.restore();
}

double ChromosomeRuler::length() const {
  return view_.locus().whole_genome ? view_.extent().span
                                    : static_cast<double>(view_.genome()[view_.columns().chromosome].length);
}

double ChromosomeRuler::position_at(double x) const {
  return std::clamp((x - bar().left()) / bar().width(), 0.0, 1.0) * length();
}

void ChromosomeRuler::paintEvent(QPaintEvent* /*event*/) {
  const Inks inks = Inks::of(palette());
  QPainter painter(this);
  painter.fillRect(rect(), inks.ground);
  if (!view_.subject()) return;
  painter.setRenderHint(QPainter::Antialiasing);
  QFont small = font();
  small.setPointSizeF(0.85 * QFontInfo(small).pointSizeF());
  painter.setFont(small);

  const auto draw_chromosome = [&](const QRectF& area, const QString& name) {
    painter.setPen(inks.faint);
    painter.setBrush(palette().color(QPalette::AlternateBase));
    painter.drawRoundedRect(area, 5, 5);
    painter.setPen(inks.note);
    if (painter.fontMetrics().horizontalAdvance(name) < area.width())
      painter.drawText(area, Qt::AlignCenter, name);
  };
  if (view_.locus().whole_genome) {
    const Bins bins(view_.subject()->info.genome, view_.resolution());
    for (int index = 0; index < std::min(bins.genome().size(), 500); ++index) {
      draw_chromosome(
          area_of({bins.of(index).begin * bins.resolution(), bins.of(index).end * bins.resolution()}),
          to_qt(bins.genome()[index].name).remove("chr"));
    }
    return;
  }
  const Region seen = view_.columns();
  draw_chromosome(bar(), {});
  const QRectF before(0, bar().top(), bar().left() - 6, bar().height());
  painter.drawText(before, Qt::AlignVCenter | Qt::AlignRight,
                   painter.fontMetrics().elidedText(to_qt(view_.locus().chromosome), Qt::ElideMiddle,
                                                    qRound(before.width())));
  painter.drawText(before.translated(bar().right() + 6, 0), Qt::AlignVCenter,
                   QString::number(length() / 1e6, 'g', 3) + " Mb");
  draw_bands(painter);
  QColor mark = palette().color(QPalette::Highlight);
  painter.setPen(mark);
  mark.setAlpha(70);
  painter.setBrush(mark);
  painter.drawRect(area_of({seen.start, seen.end}).adjusted(-0.5, -2, 0.5, 2));
}

void ChromosomeRuler::mousePressEvent(QMouseEvent* event) {
  if (!view_.subject()) return;
  dragging_ = !view_.locus().whole_genome;
  if (!dragging_)
    view_.go_to(view_.genome().whole(view_.place_at(position_at(event->position().x()), false).first));
  mouseMoveEvent(event);
}

void ChromosomeRuler::mouseMoveEvent(QMouseEvent* event) {
  if (!dragging_ || !view_.subject()) return;
  Locus locus = view_.locus();
  locus.left = std::llround(position_at(event->position().x())) - (locus.span / 2);
  if (view_.is_cis()) locus.top = locus.left;
  view_.move_to(locus, ViewState::Step::gesture);
}

}  // namespace hiclens::ui
