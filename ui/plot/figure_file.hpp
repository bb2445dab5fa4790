#pragma once

#include "plot/figure_plot.hpp"

namespace hiclens::ui {

/// A finished figure as a list of drawing commands. Recording one is quick; turning it into pixels
/// or a file is not, and may be done on any thread.
class Figure {
 public:
  /// The largest image that is made: 1.2 GB in memory.
  static constexpr double most_pixels = 3e8;

  /// `plot` must have figure settings.
  explicit Figure(FigurePlot& plot);

  [[nodiscard]] QImage image(double dpi) const;
  [[nodiscard]] QImage image() const { return image(settings_.dpi); }
  /// By its ending: .pdf, .svg, .png or .tif(f). In the first two, text stays text.
  void save(const std::filesystem::path& file) const;

  [[nodiscard]] static QStringList suffixes() { return {".pdf", ".svg", ".png", ".tiff"}; }

 private:
  void play(QPaintDevice& device, double scale) const;
  [[nodiscard]] QByteArray pdf() const;
  [[nodiscard]] QByteArray svg() const;

  FigureSettings settings_;
  QSize size_;
  QByteArray commands_;
};

/// `settings` within what can be drawn.
[[nodiscard]] FigureSettings within_limits(FigureSettings settings);

}  // namespace hiclens::ui
