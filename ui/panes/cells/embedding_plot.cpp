#include "panes/cells/embedding_plot.hpp"

#include <algorithm>
#include <cmath>

#include "common/qt_text.hpp"
#include "plot/frames.hpp"

namespace hiclens::ui {
namespace {

constexpr double click_range = 8;

}  // namespace

EmbeddingPlot::EmbeddingPlot(QWidget* parent, std::optional<FigureSettings> figure)
    : FigurePlot(parent, std::move(figure)) {
  EmbeddingPlot::rebuild();
}

void EmbeddingPlot::show_scatter(Scatter scatter) {
  scatter_ = std::move(scatter);
  rebuild();
}

QPointF EmbeddingPlot::pixel_of(std::size_t cell) const {
  return {x_of(frame_)->coordToPixel(scatter_.points[cell].x()),
          y_of(frame_)->coordToPixel(scatter_.points[cell].y())};
}

void EmbeddingPlot::draw_cells(QCPPainter& painter) const {
  const double radius =
      fontMetrics().height() * std::clamp(3 / std::sqrt(scatter_.points.size()), 0.08, 0.26);
  painter.setAntialiasing(true);
  painter.setPen(QPen(inks().ground, 0.5));
  for (std::size_t cell = 0; cell < scatter_.points.size(); ++cell) {
    painter.setBrush(scatter_.colours[cell]);
    painter.drawEllipse(pixel_of(cell), radius, radius);
  }
}

void EmbeddingPlot::rebuild() {
  auto* layout = new FreeLayout(*this);
  setBackground(inks().ground);
  frame_ = nullptr;
  if (!scatter_.points.empty()) {
    frame_ = layout->add_frame(QCPAxis::atLeft | QCPAxis::atBottom, inks());
    heading_ = layout->add_text(1.15, false, inks().text);
    new DrawnElement(*layout, inks(),
                     [this](QCPPainter& painter, const QRect& /*area*/) { draw_cells(painter); });
    legend_ = new DrawnElement(*layout, inks(), [this](QCPPainter& painter, const QRect& area) {
      scatter_.legend.draw(painter, area);
    });
    (new DrawnElement(*layout, inks(), [this](QCPPainter& painter, const QRect& /*area*/) {
      painter.setAntialiasing(true);
      painter.setBrush(QColor(128, 128, 128, 40));
      painter.drawPolygon(lasso_);
    }))->setLayer("overlay");
    const QRectF all = QPolygonF(QList(scatter_.points.begin(), scatter_.points.end())).boundingRect();
    x_of(frame_)->setRange(all.center().x(), (1.1 * all.width()) + 1e-6, Qt::AlignCenter);
    y_of(frame_)->setRange(all.center().y(), (1.1 * all.height()) + 1e-6, Qt::AlignCenter);
    x_of(frame_)->setLabel(scatter_.axes[0]);
    y_of(frame_)->setLabel(scatter_.axes[1]);
  }
  EmbeddingPlot::arrange();
  if (!figure()) replot(rpQueuedReplot);
}

void EmbeddingPlot::arrange() {
  lasso_.clear();
  if (frame_ == nullptr) return;
  const int line = fontMetrics().height();
  const QString title = figure() ? to_qt(figure()->title) : QString();
  const QRect all =
      viewport().adjusted(9 * line / 2, title.isEmpty() ? line / 2 : 2 * line, -line, -line / 3);
  const int legend = scatter_.legend.height(scaled_font(font(), 1), all.width());
  heading_->setOuterRect({0, 0, viewport().width(), all.top()});
  set_fitted_text(*heading_, title);
  frame_->setOuterRect(all.adjusted(0, 0, 0, -legend - (3 * line)));
  legend_->setOuterRect({all.left(), all.bottom() - legend, all.width(), legend});
}

std::optional<std::size_t> EmbeddingPlot::cell_near(QPointF pixel) const {
  std::pair<double, std::optional<std::size_t>> nearest(click_range, std::nullopt);
  for (std::size_t cell = 0; cell < scatter_.points.size(); ++cell)
    nearest = std::min(nearest, {QLineF(pixel, pixel_of(cell)).length(), cell});
  return nearest.second;
}

void EmbeddingPlot::mousePressEvent(QMouseEvent* event) { lasso_ = QPolygonF({event->position()}); }

void EmbeddingPlot::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons().testFlag(Qt::LeftButton)) {
    lasso_.append(event->position());
    layer("overlay")->replot();
    return;
  }
  const auto cell = cell_near(event->position());
  setToolTip(cell ? plain_tooltip(scatter_.tooltips[*cell]) : QString());
}

void EmbeddingPlot::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  if (const QSizeF size = lasso_.boundingRect().size(); size.width() + size.height() < click_range) {
    if (const auto cell = cell_near(event->position())) emit cell_clicked(*cell);
    return;
  }
  std::vector<std::size_t> inside;
  for (std::size_t cell = 0; cell < scatter_.points.size(); ++cell) {
    if (lasso_.containsPoint(pixel_of(cell), Qt::WindingFill)) inside.push_back(cell);
  }
  if (!inside.empty()) emit cells_encircled(inside);
}

}  // namespace hiclens::ui
