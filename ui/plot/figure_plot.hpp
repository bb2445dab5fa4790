#pragma once

#include <qcustomplot.h>

#include "common/theme.hpp"
#include "study/project/project_view.hpp"

namespace hiclens::ui {

/// A plot that can be drawn for the screen or, never shown, as a figure of a given size on paper.
class FigurePlot : public QCustomPlot {
  Q_OBJECT

 public:
  /// A figure is laid out with this many of the plot's pixels to a printer's point, so that a
  /// line of one pixel is half a point.
  static constexpr double pixels_per_point = 2;

  /// Without `figure` it follows the screen's theme and font.
  FigurePlot(QWidget* parent, std::optional<FigureSettings> figure);

  [[nodiscard]] const std::optional<FigureSettings>& figure() const { return figure_; }
  /// Something that it shows is still being computed.
  [[nodiscard]] virtual bool is_busy() const { return false; }
  /// Why maps, or tracks that it should have, are missing.
  [[nodiscard]] virtual QStringList failures() const { return {}; }
  /// For the methods paragraph: what is known only once it has been computed.
  [[nodiscard]] virtual QString further_methods() const { return {}; }

 signals:
  /// After each piece of work that arrives.
  void refreshed();

 protected:
  [[nodiscard]] Inks inks() const { return figure_ ? Inks() : Inks::of(palette()); }
  /// Makes its elements anew, as after a change of theme.
  virtual void rebuild() = 0;
  /// Places its elements in the viewport.
  virtual void arrange() = 0;

  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  std::optional<FigureSettings> figure_;
};

}  // namespace hiclens::ui
