#include "scene/portrait.hpp"

#include <algorithm>
#include <cmath>

#include "scene/projection.hpp"

namespace hiclens::ui {
namespace {

/// A depth buffer onto which tubes with round ends are drawn, lit from the viewer.
class Canvas {
 public:
  Canvas(int side, const StructureView& settings)
      : projection_(settings.camera, QSizeF(side, side)),
        ceiling_(static_cast<float>(projection_.ceiling(settings.clipped))),
        image_(side, side, QImage::Format_RGB32),
        heights_(static_cast<std::size_t>(side) * side, -1e30F) {
    image_.fill(Qt::white);
  }

  /// A rim is flat, and drawn by its far side, so that it shows only around what it encloses.
  void draw(const std::vector<Strand>& strands, float radius, bool beads, bool is_rim, const Job& job) {
    for (const Strand& strand : strands) {
      for (std::size_t at = 0; at < strand.points.size(); ++at) {
        job.check();
        const std::size_t next = beads ? at : std::min(at + 1, strand.points.size() - 1);
        draw_tube(projection_(strand.points[at]), projection_(strand.points[next]),
                  radius * static_cast<float>(projection_.scale()), strand.colours[at], is_rim);
      }
    }
  }

  /// What follows is drawn in front.
  void forget_heights() { std::ranges::fill(heights_, -1e30F); }
  [[nodiscard]] const QImage& image() const { return image_; }

 private:
  void draw_tube(QVector3D from, QVector3D to, float radius, QRgb colour, bool is_rim) {
    const QRect area = QRectF(from.toPointF(), to.toPointF())
                           .normalized()
                           .adjusted(-radius, -radius, radius, radius)
                           .toAlignedRect() &
                       image_.rect();
    const QVector3D step = to - from;
    const float squared_length = (step.x() * step.x()) + (step.y() * step.y()) + 1e-9F;
    for (int y = area.top(); y <= area.bottom(); ++y) {
      auto* line = reinterpret_cast<QRgb*>(image_.scanLine(y));
      for (int x = area.left(); x <= area.right(); ++x) {
        const float across = static_cast<float>(x) + 0.5F - from.x();
        const float down = static_cast<float>(y) + 0.5F - from.y();
        const float along =
            std::clamp(((across * step.x()) + (down * step.y())) / squared_length, 0.0F, 1.0F);
        const float dx = across - (along * step.x());
        const float dy = down - (along * step.y());
        const float squared = (radius * radius) - (dx * dx) - (dy * dy);
        if (squared <= 0) continue;
        const float bulge = std::sqrt(squared);
        const float height = from.z() + (along * step.z()) + (is_rim ? -bulge : bulge);
        float& nearest = heights_[(static_cast<std::size_t>(y) * image_.width()) + x];
        if (height <= nearest || height > ceiling_) continue;
        nearest = height;
        const float light = 0.35F + (0.65F * bulge / radius);
        const auto lit = [light](int channel) {
          return static_cast<int>(light * static_cast<float>(channel));
        };
        line[x] = is_rim ? rim_colour : qRgb(lit(qRed(colour)), lit(qGreen(colour)), lit(qBlue(colour)));
      }
    }
  }

  Projection projection_;
  float ceiling_;
  QImage image_;
  std::vector<float> heights_;
};

QImage draw_portrait(const Scene& scene, int view, const StructureView& settings, const LitRegions& lit,
                     int side, const Job& job) {
  // Twice the size, to smooth its edges.
  Canvas canvas(2 * side, settings);
  const int steps = scene.beads ? 1 : 5;
  for (const Shape& shape :
       scene.superposed ? std::span(scene.shapes) : std::span(scene.shapes).subspan(view, 1)) {
    canvas.draw(strands_of(shape, steps), body_radius(scene.beads) * shape.spacing, scene.beads, false, job);
    const std::vector<bool> marked = lit_beads(shape, lit);
    if (marked.empty()) continue;
    if (is_crowded(shape) && !scene.superposed) canvas.forget_heights();
    const std::vector<Strand> strands = strands_of(shape, steps, marked);
    canvas.draw(strands, (lit_radius(scene.beads) + rim_width) * shape.spacing, scene.beads, true, job);
    canvas.draw(strands, lit_radius(scene.beads) * shape.spacing, scene.beads, false, job);
  }
  return canvas.image().scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

}  // namespace

std::vector<QImage> draw_portraits(const Scene& scene, const StructureView& settings, const LitRegions& lit,
                                   int side, const Job& job) {
  std::vector<QImage> views(scene.views());
  job.for_each(views.size(), [&](std::size_t at) {
    views[at] = draw_portrait(scene, static_cast<int>(at), settings, lit, side, job);
  });
  return views;
}

void Portraits::Drawn::paint(QPainter& painter, const QRect& area) const {
  const QFont plain = painter.font();
  QFont bold = plain;
  bold.setBold(true);
  const int title = 3 * QFontMetrics(plain).height() / 2;
  const int legend = scene.legend.height(painter.font(), area.width());
  const auto count = static_cast<int>(views.size());
  const QSize grid = area.width() > area.height() ? QSize(count, 1) : QSize(1, count);
  const QSize cell(area.width() / grid.width(), (area.height() - legend) / grid.height());
  const int side = std::max(std::min(cell.width(), cell.height() - title), 1);
  const int top = area.top() + ((area.height() - legend - (grid.height() * (side + title))) / 2);
  for (int at = 0; at < count; ++at) {
    const QRect place(area.left() + (at % grid.width() * cell.width()),
                      top + (at / grid.width() * (side + title)), cell.width(), title);
    painter.setFont(bold);
    painter.drawText(place, Qt::AlignCenter,
                     QFontMetrics(bold).elidedText(scene.title_of(at), Qt::ElideMiddle, cell.width()));
    painter.setFont(plain);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRect(place.center().x() - (side / 2), place.bottom(), side, side), views[at]);
  }
  scene.legend.draw(painter, {area.left(), top + (grid.height() * (side + title)), area.width(), legend});
}

std::function<Portraits::Drawn(MapStore&, const Job&)> Portraits::drawing(const ViewState& view, int side) {
  return [order = SceneOrder::of(view), settings = view.settings().structures, lit = lit_regions(view), side](
             MapStore& store, const Job& job) {
    Drawn drawn{make_scene(store, order, job)};
    drawn.views = draw_portraits(drawn.scene, settings, lit, side, job);
    if (std::ranges::any_of(drawn.scene.shapes,
                            [&](const Shape& shape) { return !lit_beads(shape, lit).empty(); })) {
      drawn.scene.legend.swatches.emplace_back("the region of the maps", rim_colour);
    }
    return drawn;
  };
}

void Portraits::start_drawing(int side) {
  start(Priority::track, "Drawing", drawing(workspace().view, std::clamp(side, 100, 3000)),
        [this](Drawn drawn) { drawn_ = std::move(drawn); });
}

}  // namespace hiclens::ui
