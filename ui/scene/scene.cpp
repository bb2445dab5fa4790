#include "scene/scene.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "common/qt_text.hpp"
#include "model/descriptions.hpp"
#include "scene/colouring.hpp"
#include "structure/superposition.hpp"
#include "study/maps/structures.hpp"

namespace hiclens::ui {
namespace {

/// Centres all shapes on the first, and scales them alike.
void normalise(std::vector<Shape>& shapes) {
  const Point centre = centre_of(shapes.front().structure.points);
  float radius = 1e-12F;
  for (const Shape& shape : shapes) {
    for (const Point point : shape.structure.points) radius = std::max(radius, distance(point, centre));
  }
  for (Shape& shape : shapes) {
    for (Point& point : shape.structure.points) point = (point - centre) * (1 / radius);
    // 3DMax's spacings can be anything, and a tube must stay visible without hiding all else.
    shape.spacing = std::clamp(static_cast<float>(shape.structure.spacing()), 0.01F, 0.12F);
  }
}

void hide_chains(Shape& shape, const std::set<std::string>& hidden) {
  std::vector<bool> shown;
  shown.reserve(shape.structure.chains.size());
  for (const Chain& chain : shape.structure.chains) shown.push_back(!hidden.contains(chain.name()));
  const std::vector<QRgb> colours = std::exchange(shape.colours, {});
  shape.structure = shape.structure.only([&](std::size_t bead) {
    if (shown[shape.structure.loci[bead].chain]) shape.colours.push_back(colours[bead]);
    return static_cast<bool>(shown[shape.structure.loci[bead].chain]);
  });
}

/// Brings the second onto the first, and says how alike they are.
QString align(const Structure& first, Structure& second) {
  try {
    const StructureComparison comparison = compare_structures(first, second);
    std::ranges::transform(second.points, second.points.begin(), comparison.motion);
    return to_qt(comparison.describe());
  } catch (const UserError& error) {
    const auto scale = static_cast<float>(radius_of_gyration(first.points) /
                                          std::max(radius_of_gyration(second.points), 1e-12));
    for (const Point from = centre_of(second.points), to = centre_of(first.points);
         Point& point : second.points)
      point = ((point - from) * scale) + to;
    return to_qt(error.what());
  }
}

/// Catmull and Rom's spline, `along` of the way from `from` to `to`.
Point between(Point before, Point from, Point to, Point after, float along) {
  const Point bend = (before * 2) - (from * 5) + (to * 4) - after;
  const Point twist = ((from - to) * 3) + after - before;
  return from + (((to - before) + ((bend + (twist * along)) * along)) * (along / 2));
}

}  // namespace

SceneOrder SceneOrder::of(const ViewState& view) {
  SceneOrder order{view.structures(), view.settings().structures};
  order.settings.camera = {};
  order.settings.clipped = 0;
  order.settings.lights_view = order.settings.in_figure = false;
  const StructureColour colour = order.settings.colour;
  if (colour != StructureColour::insulation && colour != StructureColour::compartment) return order;
  const StructureRef first = order.settings.shown.empty() ? StructureRef() : order.settings.shown.front();
  order.source = view.source_of({first.subject, first.is_group, std::string(MapRef::current)});
  order.source.resolution = 0;
  order.source.correction = Correction::none;
  order.annotation = view.annotation();
  order.insulation_bins = view.settings().insulation_bins;
  order.gc_file = view.settings().gc_file;
  return order;
}

Scene make_scene(MapStore& store, const SceneOrder& order, const Job& job) {
  Scene scene{.superposed = order.settings.superposed && order.requests.size() > 1,
              .beads = order.settings.beads};
  std::vector<std::shared_ptr<const Reconstruction>> made;
  QStringList report;
  for (const auto& request : order.requests) {
    if (!request) throw UserError("This structure's cell or group is no longer open.");
    made.push_back(compute_structure(store, *request, {}, job));
    const Shape& shape =
        scene.shapes.emplace_back(structure_title(order.settings.shown[scene.shapes.size()]) +
                                      (made.back()->is_blend ? " (blend of two copies)" : ""),
                                  made.back()->structure());
    report.append((order.requests.size() > 1 ? shape.title + ": " : "") + to_qt(made.back()->describe()));
    for (const Chain& chain : shape.structure.chains) {
      if (std::ranges::count(scene.chains, chain.name()) == 0) scene.chains.push_back(chain.name());
    }
  }
  if (scene.shapes.size() > 1) report.prepend(align(scene.shapes[0].structure, scene.shapes[1].structure));
  scene.report = report.join("\n\n");
  normalise(scene.shapes);
  colour_scene(scene, made, store, order, job);
  for (Shape& shape : scene.shapes) hide_chains(shape, order.settings.hidden);
  return scene;
}

Scene preview_scene(Structure structure) {
  Scene scene{{{"Fitting at " + to_qt(format_bp(structure.resolution)) + "…", std::move(structure)}}};
  normalise(scene.shapes);
  colour_by_position(scene);
  return scene;
}

std::vector<Strand> strands_of(const Shape& shape, int steps, const std::vector<bool>& only) {
  const Structure& structure = shape.structure;
  const auto is_drawn = [&](std::size_t bead) { return only.empty() || only[bead]; };
  std::vector<Strand> strands;
  for (std::size_t bead = 0; bead < structure.size(); ++bead) {
    if (!is_drawn(bead)) continue;
    const bool has_before = bead > 0 && structure.continues(bead - 1);
    if (!has_before || !is_drawn(bead - 1)) strands.emplace_back();
    const bool goes_on = structure.continues(bead) && is_drawn(bead + 1);
    const Point* point = &structure.points[bead];
    for (int step = 0; step < (goes_on ? steps : 1); ++step) {
      const float along = static_cast<float>(step) / static_cast<float>(steps);
      strands.back().points.push_back(step == 0
                                          ? *point
                                          : between(point[has_before ? -1 : 0], *point, point[1],
                                                    point[structure.continues(bead + 1) ? 2 : 1], along));
      strands.back().colours.push_back(shape.colours[bead + (2 * step > steps ? 1 : 0)]);
    }
  }
  return strands;
}

LitRegions lit_regions(const ViewState& view) {
  LitRegions regions;
  if (!view.subject() || view.locus().whole_genome || !view.settings().structures.lights_view) return regions;
  for (const Region& region : {view.columns(), view.rows()})
    regions.emplace_back(view.genome()[region.chromosome].name, Span{region.start, region.end});
  return regions;
}

std::vector<bool> lit_beads(const Shape& shape, const LitRegions& regions) {
  const Structure& structure = shape.structure;
  std::vector<bool> lit(structure.size());
  for (const auto& [chromosome, span] : regions) {
    for (const int chain : structure.chains_of(chromosome)) {
      const auto place = [&](Bp start) {
        return lit.begin() +
               (std::ranges::lower_bound(structure.loci, Locus3d{chain, start}) - structure.loci.begin());
      };
      std::fill(place(span.start - structure.resolution + 1), place(span.end), true);
    }
  }
  const auto count = std::count(lit.begin(), lit.end(), true);
  return count == 0 || count == std::ssize(lit) ? std::vector<bool>() : lit;
}

}  // namespace hiclens::ui
