#include "model/descriptions.hpp"

#include "analysis/boundary_threshold.hpp"
#include "base/installation.hpp"
#include "common/qt_text.hpp"
#include "study/tracks/compartment_tracks.hpp"
#include "study/tracks/track_methods.hpp"
#include "study/tracks/tracks.hpp"

namespace hiclens::ui {
namespace {

QString label_of(const std::string& name) {
  const Method* method = method_named(name);
  return to_qt(method == nullptr ? name : method->label);
}

QString map_name(const ViewState& view, const MapRef& map) {
  const MapSpec source = view.source_of(map);
  QStringList parts;
  if (!map.subject.empty()) parts.append(to_qt(map.subject));
  if (map.fraction < 1) parts.append(QString("%1% of contacts").arg(100 * map.fraction));
  if (source.subject)
    parts.append(source.is<RawCounts>() && !parts.isEmpty() ? method_label(source).toLower()
                                                            : method_label(source));
  return parts.join(", ");
}

std::vector<MapSpec> sources_of(const ViewState& view) {
  std::vector<MapSpec> sources;
  for (const PanelSpec& panel : view.settings().panels) {
    const auto content = view.content_of(panel);
    if (content) sources.push_back(content->first);
    if (content && content->second.subject) sources.push_back(content->second);
  }
  return sources;
}

bool is_any_corrected(const ViewState& view) {
  return std::ranges::count(sources_of(view), Correction::visibility, &MapSpec::correction) > 0;
}

QString describe_recipe(const Recipe& recipe, Bp resolution, const std::string& model_hash = {}) {
  constexpr int hash_digits = 12;
  QString model =
      recipe.model_file.empty() ? "the shipped model" : "the model " + shown(recipe.model_file.filename());
  if (!model_hash.empty()) model = "model " + to_qt(model_hash).left(hash_digits);
  QStringList details;
  if (const Method* method = method_named(recipe.method)) {
    for (const Parameter& parameter : method->parameters) {
      const double value = recipe.parameters.contains(parameter.name) ? recipe.parameters.at(parameter.name)
                                                                      : parameter.default_value;
      details.append(
          QString("%1 = %2")
              .arg(to_qt(parameter.name))
              .arg(parameter.choices.empty()
                       ? QString::number(value)
                       : to_qt(parameter.choices[std::min(static_cast<std::size_t>(std::abs(value)),
                                                          parameter.choices.size() - 1)])));
    }
    if (!method->model.empty()) details.append(model);
  }
  if (!recipe.region.empty()) details.append("within " + to_qt(recipe.region));
  if (recipe.within_labels) details.append("each cell from those with its own label only");
  if (!recipe.bulk_file.empty()) details.append("with the bulk map " + shown(recipe.bulk_file.filename()));
  const Bp reach = recipe.max_distance > 0 ? recipe.max_distance : default_reach * resolution;
  details.append(recipe.max_distance == 0 && resolution >= whole_chromosomes_from
                     ? "whole chromosomes"
                     : "up to " + to_qt(format_bp(reach)) + " from the diagonal");
  return label_of(recipe.method) + " (" + details.join(", ") + ")";
}

QStringList describe_sources(const ViewState& view, const Experiment& experiment) {
  QStringList sentences;
  QStringList recipes;
  for (const MapSpec& source : sources_of(view)) {
    const Subject& subject = *source.subject;
    if (subject.info.report.dropped.contains("duplicates"))
      sentences.append(to_qt("Contacts within " + format_bp(duplicate_distance) +
                             " of another at both ends were removed as duplicates."));
    if (!subject.members.empty()) {
      sentences.append(
          to_qt(subject.name() + " is the sum of " + counted(subject.members.size(), "cell") + "."));
      if (experiment.project().match_depth)
        sentences.append("Groups were thinned at random to the depth of the shallowest.");
    }
    if (source.is<BeadDistances>())
      sentences.append(
          "Distances are those between the beads of the 3D structure, in spacings of neighbouring beads; of "
          "two homologues, the paternal is above the diagonal and the maternal below.");
    if (source.cohort())
      sentences.append(to_qt("Imputation drew on " + counted(source.cohort()->cells().size(), "cell") + "."));
    if (source.is<EnhancedValues>())
      recipes.append(describe_recipe(source.enhanced()->recipe, source.resolution));
    if (const auto& stored = subject.info.prediction; stored && source.is<StoredPrediction>()) {
      recipes.append(describe_recipe({.method = stored->method,
                                      .parameters = stored->parameters,
                                      .max_distance = stored->max_distance,
                                      .region = stored->only_in,
                                      .within_labels = stored->within_labels,
                                      .bulk_file = stored->bulk},
                                     stored->resolution, stored->model_hash) +
                     " at " + to_qt(format_bp(stored->resolution)));
    }
  }
  recipes.removeDuplicates();
  if (!recipes.isEmpty()) {
    sentences.append("Maps were enhanced with " + recipes.join(" and ") +
                     ". Enhanced values are predicted contacts at the map's own depth; the main diagonal and "
                     "farther contacts are not enhanced.");
  }
  return sentences;
}

QStringList describe_tracks(const ViewState& view) {
  const ProjectView& settings = view.settings();
  const TrackMethods used{
      .window = settings.insulation_bins * view.resolution(),
      .guide = compartment_guide(view.genome(), settings.gc_file).name,
      .draws_on_other_cells = std::ranges::any_of(sources_of(view), [](const MapSpec& source) {
        return source.cohort() ||
               (source.is<StoredPrediction>() && source.subject->info.prediction.value().cohort > 0);
      })};
  QStringList described;
  for (const TrackKind kind : settings.tracks) described.append(to_qt(methods_text(kind, used)));
  described.removeAll("");
  if (settings.show_genes && !view.annotation().genes.empty())
    described.append("Genes are RefSeq's, from the UCSC Genome Browser.");
  return view.locus().whole_genome ? QStringList() : described;
}

}  // namespace

QString method_label(const MapSpec& source) {
  if (const auto& stored = source.subject->info.prediction; stored && source.is<StoredPrediction>()) {
    return "Stored " + label_of(stored->method) + " result" +
           (stored->resolution < source.resolution ? ", summed" : "");
  }
  if (source.is<BeadDistances>()) return "3D distances";
  if (source.is<RawCounts>() && source.subject && source.subject->info.bare_prediction) return "Predicted";
  if (source.is<RawCounts>()) return source.correction == Correction::visibility ? "Corrected counts" : "Raw";
  const Recipe& recipe = source.enhanced()->recipe;
  return label_of(recipe.method) + (recipe.within_labels ? " within labels" : "");
}

QString panel_title(const ViewState& view, const PanelSpec& panel) {
  if (!panel.title.empty()) return to_qt(panel.title);
  QString first = map_name(view, panel.first);
  if (panel.mode == PanelMode::single) {
    const bool plain = panel.first.subject.empty() && panel.first.fraction >= 1;
    if (panel.first.method == MapRef::distances) {
      const std::vector<StructureRef>& structures = view.settings().structures.shown;
      return structures.empty() ? first : "3D distances: " + structure_title(structures.front());
    }
    if (!plain) return first;
    return (view.source_of(panel.first).is<EnhancedValues>() ? "Enhanced with " : "") + first + " at " +
           to_qt(format_bp(view.resolution()));
  }
  constexpr std::array forms{"", "%1 (above) | %2 (below)", "%1 − %2", "%1 ÷ %2"};
  return QString(forms.at(static_cast<std::size_t>(panel.mode))).arg(first, map_name(view, panel.second));
}

QString structure_title(const StructureRef& structure) {
  if (!structure.file.empty()) return shown(structure.file.filename());
  if (structure.plan.method == StructureMethod::polymer) return to_qt(structure.subject) + ", polymer";
  const QString method =
      structure.recipe.method.empty() ? "stored result" : label_of(structure.recipe.method);
  return to_qt(structure.subject) + ", 3DMax, " + (structure.enhanced ? method : "raw");
}

QString view_heading(const ViewState& view, const Experiment& experiment) {
  const ProjectView& settings = view.settings();
  const bool is_shown = std::ranges::any_of(settings.panels, [](const PanelSpec& panel) {
    return panel.first.subject.empty() || (panel.mode != PanelMode::single && panel.second.subject.empty());
  });
  if (!is_shown) return {};
  const Subject& subject = *view.subject();
  const std::string label = settings.is_group ? "" : experiment.label_of(subject.name()).label;
  const std::string about =
      settings.is_group ? subject.info.report.layout : counted(subject.summary.contacts, "contact");
  return to_qt(subject.name() + " (" + (label.empty() ? "" : label + ", ") + about + ")");
}

QString units_label(const PanelContent& content) {
  if (content.units() == PanelContent::Units::distance) return "Distance (bead spacings)";
  if (content.mode == PanelMode::ratio) return "log₂ ratio";
  if (content.mode == PanelMode::difference)
    return content.over_expected ? "Δ observed / expected" : "Δ contacts per pixel";
  if (content.over_expected) return "log₂ observed / expected";
  return content.first.is_balanced() ? "Balanced contacts" : "Contacts per pixel";
}

QString view_key(const ViewState& view) {
  const ProjectView& settings = view.settings();
  QString text = "Bins of " + to_qt(format_bp(view.resolution())) + "; grey marks masked bins";
  text += std::ranges::count(settings.panels, PanelMode::ratio, &PanelSpec::mode) > 0
              ? " and, in a ratio, pixels empty in both maps."
              : ".";
  if (std::ranges::any_of(sources_of(view), [](const MapSpec& source) {
        return source.is<EnhancedValues>() || source.is<StoredPrediction>();
      })) {
    text += " Enhanced values are predictions, as far as any dashed line.";
  }
  if (settings.mark_structural_zeros && std::ranges::any_of(sources_of(view), [](const MapSpec& source) {
        return source.cohort() != nullptr;
      })) {
    text += " Blue marks structural zeros.";
  }
  if (is_any_corrected(view)) text += " Enhanced maps, pools and bulk are corrected for coverage.";
  if (settings.over_expected) text += " Pixels without contacts have the lowest colour.";
  if (!settings.tracks.empty() && std::ranges::any_of(settings.panels, [](const PanelSpec& panel) {
        return panel.mode != PanelMode::single;
      }))
    text += " Under two maps, tracks are those of the first.";
  if (view.locus().whole_genome || std::ranges::none_of(settings.tracks, calls_boundaries)) return text;
  return text + " Insulation window " + to_qt(format_bp(settings.insulation_bins * view.resolution())) +
         ".\n▲ Boundary, with the raw contacts that cross one window to its left · at it · one to its right.";
}

QString methods_paragraph(const ViewState& view, const Experiment& experiment) {
  const ProjectView& settings = view.settings();
  const QString assembly = view.genome().name().empty() ? "" : " on " + to_qt(view.genome().name());
  QStringList sentences{QString("Contacts were binned at %1%2 and drawn with HiCLens %3.")
                            .arg(to_qt(format_bp(view.resolution())), assembly, to_qt(version()))};
  if (const QString selected = view_heading(view, experiment); !selected.isEmpty())
    sentences.prepend("Shown is " + selected + ".");
  sentences += describe_sources(view, experiment);
  for (const PanelSpec& panel : settings.panels) {
    for (const double fraction :
         {panel.first.fraction, panel.mode == PanelMode::single ? 1 : panel.second.fraction}) {
      if (fraction < 1)
        sentences.append(QString("For the map down-sampled to %1%, each contact was kept with chance %2.")
                             .arg(100 * fraction)
                             .arg(fraction));
    }
    if (panel.mode != PanelMode::single && !settings.balanced && !settings.over_expected) {
      sentences.append(
          "Where two cells or groups share a panel, the deeper was scaled to the other's off-diagonal "
          "total.");
    }
  }
  if (is_any_corrected(view)) {
    sentences.append(QString("Enhanced maps, pools and bulk maps were corrected for coverage, with weights "
                             "that even out each bin's contacts within %1 bins.")
                         .arg(Visibility::near_distance));
  }
  if (settings.balanced)
    sentences.append(
        "Maps were balanced with their stored weights or, without any, by iterative correction with cooler's "
        "defaults.");
  if (settings.over_expected)
    sentences.append(
        "Values were divided by the chromosome's smoothed mean at their distance, or by the mean between two "
        "chromosomes.");
  sentences += describe_tracks(view);
  sentences.removeDuplicates();
  return sentences.join(' ');
}

}  // namespace hiclens::ui
