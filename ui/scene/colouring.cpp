#include "scene/colouring.hpp"

#include <algorithm>
#include <cmath>

#include "common/qt_text.hpp"
#include "common/theme.hpp"
#include "numerics/statistics.hpp"
#include "plot/colour_scale.hpp"
#include "study/tracks/tracks.hpp"

namespace hiclens::ui {
namespace {

using Units = PanelContent::Units;
using Values = std::vector<double>;

constexpr QRgb no_value = qRgb(170, 172, 178);

/// `values(shape)` has one for each bead. A diverging scale is centred on 0. Without `ends` the legend gets
/// numbers.
void colour_by_values(Scene& scene, const QString& title, Units units,
                      const std::function<Values(std::size_t)>& values, const QStringList& ends = {}) {
  std::vector<Values> each;
  Values all;
  for (std::size_t at = 0; at < scene.shapes.size(); ++at)
    std::ranges::copy(each.emplace_back(values(at)), std::back_inserter(all));
  const double clip = ends.isEmpty() ? 0.02 : 0;
  double low = quantile(all, clip);
  double high = quantile(all, 1 - clip);
  if (units == Units::difference) low = -(high = std::max(-low, high));
  const ColourScale scale{.units = units, .colour_map = "Viridis"};
  for (std::size_t at = 0; at < each.size(); ++at) {
    scene.shapes[at].colours.clear();
    for (const double value : each[at])
      scene.shapes[at].colours.push_back(
          std::isnan(value) ? no_value : scale.colour_at(high > low ? (value - low) / (high - low) : 0.5));
  }
  scene.legend = {title};
  if (std::ranges::any_of(all, [](double value) { return std::isnan(value); }))
    scene.legend.swatches = {{"no value", no_value}};
  if (std::isnan(low)) return;
  scene.legend.ramp = scale.ramp();
  scene.legend.low = ends.value(0, QString::number(low, 'g', 2));
  scene.legend.high = ends.value(1, QString::number(high, 'g', 2));
}

/// `name(shape, chain)`; equal names get equal colours.
void colour_by_name(Scene& scene, const std::function<QString(const Shape&, const Chain&)>& name) {
  scene.legend = {};
  auto& swatches = scene.legend.swatches;
  for (Shape& shape : scene.shapes) {
    std::vector<QColor> colours;
    for (const Chain& chain : shape.structure.chains) {
      auto known = std::ranges::find(swatches, name(shape, chain), &std::pair<QString, QColor>::first);
      if (known == swatches.end())
        known = swatches.emplace(known, name(shape, chain), Inks::series(swatches.size()));
      colours.push_back(chain.homologue == Homologue::maternal ? known->second.lighter(145) : known->second);
      if (chain.homologue == Homologue::maternal) scene.legend.title = "The maternal copy is the lighter";
    }
    shape.colours.clear();
    for (const Locus3d& locus : shape.structure.loci) shape.colours.push_back(colours[locus.chain].rgb());
  }
}

/// `track(chromosome)` gives values in steps from its start.
Values by_chromosome(const Structure& structure, const std::function<Track(const std::string&)>& track) {
  std::map<std::string, Track> tracks;
  Values values;
  for (const auto [chain, start] : structure.loci) {
    const std::string& name = structure.chains[chain].chromosome;
    if (!tracks.contains(name)) tracks[name] = track(name);
    const Track& own = tracks[name];
    const auto step =
        static_cast<std::size_t>((start + (structure.resolution / 2)) / std::max<Bp>(own.resolution, 1));
    values.push_back(step < own.values.size() ? own.values[step] : missing);
  }
  return values;
}

/// `shown` gets the kind of track that the values are.
Values computed(const Structure& structure, TrackKind kind, TrackKind& shown, MapStore& store,
                const SceneOrder& order, const Job& job) {
  if (!order.source.subject) throw UserError("Open the cell that this structure is of.");
  const SourceInfo& info = order.source.subject->info;
  TrackRequest request{order.source, kind, 0, order.insulation_bins, order.gc_file, false};
  request.source.resolution =
      info.offers(structure.resolution)
          ? structure.resolution
          : resolution_for_view(viewing_resolutions(info), structure.resolution, {}, 1);
  double done = 0;
  return by_chromosome(structure, [&](const std::string& name) {
    job.progress(done++ / static_cast<double>(structure.chains.size()));
    request.chromosome = info.genome->find(name).value_or(-1);
    if (request.chromosome < 0) return Track();
    Track track = *compute_track(store, request, job.quiet());
    shown = track.kind;
    return track;
  });
}

/// A signal's mean in each bead, or how many features touch it.
Values annotated(const Structure& structure, const Annotation& track, const Job& job) {
  const Bp size = structure.resolution;
  const auto count =
      static_cast<std::size_t>((std::ranges::max(structure.loci, {}, &Locus3d::start).start / size) + 2);
  if (count > 20 * max_beads) throw UserError("This structure's beads are too fine for a track.");
  return by_chromosome(structure, [&](const std::string& name) -> Track {
    if (!track.has(name)) return {};
    if (track.kind() == Annotation::Kind::signal)
      return {.resolution = size, .values = track.binned(name, 0, size, count, job)};
    Values counts(count);
    for (const Feature& feature : track.features(name, {0, static_cast<Bp>(count) * size})) {
      for (const Span span :
           track.kind() == Annotation::Kind::pairs ? feature.parts : std::vector{feature.span}) {
        for (Bp bead = span.start / size; bead * size < span.end && bead < std::ssize(counts); ++bead)
          ++counts[bead];
      }
    }
    return {.resolution = size, .values = counts};
  });
}

}  // namespace

void colour_by_position(Scene& scene) {
  const Structure& first = scene.shapes.front().structure;
  const bool one_chromosome = first.chains.front().chromosome == first.chains.back().chromosome;
  const QStringList ends = one_chromosome
                               ? QStringList{to_qt(format_bp(first.loci.front().start)),
                                             to_qt(format_bp(first.loci.back().start + first.resolution))}
                               : QStringList{"start", "end"};
  const auto along = [&](std::size_t at) {
    const std::vector<Locus3d>& loci = scene.shapes[at].structure.loci;
    Values shares;
    for (const Locus3d& locus : loci) {
      const auto chain = std::ranges::equal_range(one_chromosome ? first.loci : loci,
                                                  one_chromosome ? first.loci.front().chain : locus.chain, {},
                                                  &Locus3d::chain);
      shares.push_back(std::clamp(static_cast<double>(locus.start - chain.front().start) /
                                      static_cast<double>(chain.back().start - chain.front().start + 1),
                                  0.0, 1.0));
    }
    return shares;
  };
  colour_by_values(scene,
                   one_chromosome ? "Position on " + to_qt(first.chains.front().chromosome)
                                  : "Position on each chromosome",
                   Units::amount, along, ends);
}

void colour_scene(Scene& scene, const std::vector<std::shared_ptr<const Reconstruction>>& made,
                  MapStore& store, const SceneOrder& order, const Job& job) {
  const StructureColour colour = order.settings.colour;
  TrackKind shown_kind = TrackKind::eigenvector;
  const auto track = [&](TrackKind kind) {
    return [&, kind](std::size_t at) {
      return computed(scene.shapes[at].structure, kind, shown_kind, store, order, job);
    };
  };
  try {
    if (scene.superposed && colour <= StructureColour::chromosome) {
      colour_by_name(scene, [&](const Shape& shape, const Chain& /*chain*/) {
        return (&shape == scene.shapes.data() ? "1: " : "2: ") + shape.title;
      });
    } else if (colour == StructureColour::position) {
      colour_by_position(scene);
    } else if (colour == StructureColour::chromosome) {
      colour_by_name(scene,
                     [](const Shape& /*shape*/, const Chain& chain) { return to_qt(chain.chromosome); });
    } else if (colour == StructureColour::insulation) {
      colour_by_values(scene, "Insulation (low at boundaries)", Units::difference,
                       track(TrackKind::insulation));
    } else if (colour == StructureColour::compartment) {
      colour_by_values(scene, "Compartment eigenvector (positive is A)", Units::difference,
                       track(TrackKind::eigenvector));
      if (shown_kind == TrackKind::ab_score)
        colour_by_values(scene, "Single-cell A/B score (high is A)", Units::amount,
                         track(TrackKind::ab_score));
    } else if (colour == StructureColour::uncertainty) {
      colour_by_values(scene, "RMSD between replicates (bead spacings)", Units::amount, [&](std::size_t at) {
        return made[at]->uncertainty.empty() ? Values(made[at]->structure().size(), missing)
                                             : made[at]->uncertainty;
      });
    } else {
      const AnnotationPtr annotation = store.annotation(order.settings.colour_track, job);
      colour_by_values(
          scene, shown(order.settings.colour_track.filename()), Units::amount,
          [&](std::size_t at) { return annotated(scene.shapes[at].structure, *annotation, job.quiet()); });
    }
  } catch (const UserError& error) {
    colour_by_values(scene, "No colours", Units::amount,
                     [&](std::size_t at) { return Values(scene.shapes[at].structure.size(), missing); });
    scene.report.prepend(to_qt(error.what()) + "\n\n");
  }
}

}  // namespace hiclens::ui
