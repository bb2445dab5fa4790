#include "plot/figure_file.hpp"

#include <QImageWriter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "base/error.hpp"
#include "base/files.hpp"
#include "common/qt_text.hpp"

namespace hiclens::ui {
namespace {

constexpr double mm_per_inch = 25.4;
constexpr int plot_dpi = static_cast<int>(72 * FigurePlot::pixels_per_point);

}  // namespace

FigureSettings within_limits(FigureSettings settings) {
  settings.width_mm = std::clamp(settings.width_mm, 40.0, 600.0);
  settings.height_mm = std::clamp(settings.height_mm, 30.0, 600.0);
  settings.dpi = std::clamp(settings.dpi, 72, 1200);
  settings.text_pt = std::clamp(settings.text_pt, 4.0, 24.0);
  return settings;
}

Figure::Figure(FigurePlot& plot) : settings_(plot.figure().value()), size_(plot.viewport().size()) {
  QPicture picture;
  QCPPainter painter(&picture);
  painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
  plot.toPainter(&painter, size_.width(), size_.height());
  painter.end();
  commands_ = QByteArray(picture.data(), picture.size());
}

void Figure::play(QPaintDevice& device, double scale) const {
  QPicture picture;
  picture.setData(commands_.constData(), commands_.size());
  QPainter painter(&device);
  // Playing scales by the two devices' resolutions, which is undone here.
  painter.scale(scale * picture.logicalDpiX() / device.logicalDpiX(),
                scale * picture.logicalDpiY() / device.logicalDpiY());
  picture.play(&painter);
}

QImage Figure::image(double dpi) const {
  const QSize pixels = (QSizeF(settings_.width_mm, settings_.height_mm) * dpi / mm_per_inch).toSize();
  if (static_cast<double>(pixels.width()) * pixels.height() > most_pixels) {
    throw UserError(
        "This image would have over 300 million pixels. Lower its size or its dpi, or save it as PDF.");
  }
  QImage image(pixels, QImage::Format_RGB32);
  image.fill(Qt::white);
  play(image, dpi / plot_dpi);
  image.setDotsPerMeterX(qRound(1000 * dpi / mm_per_inch));
  image.setDotsPerMeterY(image.dotsPerMeterX());
  return image;
}

QByteArray Figure::pdf() const {
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  QPdfWriter page(&bytes);
  page.setCreator("HiCLens");
  page.setTitle(to_qt(settings_.title));
  page.setResolution(10 * plot_dpi);
  page.setPageLayout(
      {QPageSize({settings_.width_mm, settings_.height_mm}, QPageSize::Millimeter, {}, QPageSize::ExactMatch),
       QPageLayout::Portrait,
       {}});
  play(page, 10);
  return bytes.data();
}

QByteArray Figure::svg() const {
  QBuffer bytes;
  QSvgGenerator drawing(QSvgGenerator::SvgVersion::Svg11);  // the Tiny profile cannot clip
  drawing.setOutputDevice(&bytes);
  drawing.setResolution(plot_dpi);
  drawing.setSize(size_);
  drawing.setViewBox(QRect({}, size_));
  drawing.setTitle(to_qt(settings_.title));
  play(drawing, 1);
  return bytes.data();
}

void Figure::save(const std::filesystem::path& file) const {
  const std::string suffix = lower_case(file.extension().string());
  QByteArray bytes;
  if (suffix == ".pdf") bytes = pdf();
  if (suffix == ".svg") bytes = svg();
  if (suffix == ".png" || suffix == ".tif" || suffix == ".tiff") {
    QBuffer buffer(&bytes);
    QImageWriter writer(&buffer, suffix == ".png" ? "png" : "tiff");
    if (suffix != ".png") writer.setCompression(1);  // LZW, as journals ask
    if (!writer.write(image())) refuse_file(file, "the image cannot be encoded", "Save it in another format");
  }
  if (bytes.isEmpty())
    refuse_file(file, "its ending names no format for a figure", "End it in .pdf, .svg, .png or .tiff");
  write_file(file, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

}  // namespace hiclens::ui
