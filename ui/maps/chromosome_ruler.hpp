#pragma once

#include <QWidget>

#include "io/tracks/cytobands.hpp"
#include "queue/workers.hpp"

namespace hiclens::ui {

class ViewState;
struct Workspace;

/// The whole chromosome with its bands, and the part in view marked; a click or a drag moves there. In the
/// whole-genome view it shows the chromosomes, and a click opens one.
class ChromosomeRuler : public QWidget {
  Q_OBJECT

 public:
  ChromosomeRuler(Workspace& workspace, QWidget* parent);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] QRectF bar() const;
  /// In base pairs.
  [[nodiscard]] double length() const;
  [[nodiscard]] double position_at(double x) const;
  [[nodiscard]] QRectF area_of(Span span) const;
  /// Those of the chromosome in view.
  [[nodiscard]] std::vector<Cytoband> bands_in_view() const;
  void read_bands();
  void draw_bands(QPainter& painter) const;

  ViewState& view_;
  bool dragging_ = false;
  std::filesystem::path bands_file_;
  std::vector<Cytoband> bands_;
  Request reading_;
};

}  // namespace hiclens::ui
