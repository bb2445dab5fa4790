#pragma once

#include <QWidget>

namespace hiclens::ui {

class ViewState;

/// The whole chromosome with the part in view marked; a click or a drag moves there. In the
/// whole-genome view it shows the chromosomes, and a click opens one.
class ChromosomeRuler : public QWidget {
  Q_OBJECT

 public:
  ChromosomeRuler(ViewState& view, QWidget* parent);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] QRectF bar() const;
  /// In base pairs.
  [[nodiscard]] double length() const;
  [[nodiscard]] double position_at(const QMouseEvent& event) const;

  ViewState& view_;
  bool dragging_ = false;
};

}  // namespace hiclens::ui
