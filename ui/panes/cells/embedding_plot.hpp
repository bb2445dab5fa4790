#pragma once

#include <array>
#include <optional>
#include <vector>

#include "plot/figure_plot.hpp"
#include "plot/legend.hpp"

namespace hiclens::ui {

/// Cells as dots.
struct Scatter {
  std::vector<QPointF> points;
  std::vector<QColor> colours;
  std::vector<QString> tooltips;
  std::array<QString, 2> axes;
  Legend legend;
};

/// A click picks a cell, and a drag draws a lasso around several.
class EmbeddingPlot : public FigurePlot {
  Q_OBJECT

 public:
  explicit EmbeddingPlot(QWidget* parent, std::optional<FigureSettings> figure = std::nullopt);

  void show_scatter(Scatter scatter);
  [[nodiscard]] const Scatter& scatter() const { return scatter_; }
  [[nodiscard]] QPointF pixel_of(std::size_t cell) const;

 signals:
  void cell_clicked(std::size_t cell);
  void cells_encircled(const std::vector<std::size_t>& cells);

 protected:
  void rebuild() override;
  void arrange() override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] std::optional<std::size_t> cell_near(QPointF pixel) const;
  void draw_cells(QCPPainter& painter) const;

  Scatter scatter_;
  QCPAxisRect* frame_ = nullptr;
  QCPTextElement* heading_ = nullptr;
  QCPLayoutElement* legend_ = nullptr;
  /// In pixels; it stays until the next press.
  QPolygonF lasso_;
};

}  // namespace hiclens::ui
