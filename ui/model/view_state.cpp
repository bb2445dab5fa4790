// What is shown. Moving about is in view_navigation.cpp.

#include "model/view_state.hpp"

#include "common/qt_text.hpp"
#include "jobs/declare/visitors.hpp"
#include "jobs/structure/build_structure.hpp"
#include "study/cells/subjects.hpp"

namespace hiclens::ui {
namespace {

constexpr Bp most_genome_bins = 700;

std::vector<MapRef> maps_of(const ProjectView& view) {
  std::vector<MapRef> maps;
  for (const PanelSpec& panel : view.panels) {
    maps.push_back(panel.first);
    if (panel.mode != PanelMode::single) maps.push_back(panel.second);
  }
  return maps;
}

/// Finds the structure among the study's results, if its cells and settings are still the same.
std::function<std::shared_ptr<const Reconstruction>()> recall_of(const StructureRequest& request,
                                                                 const Study& study) {
  if (study.project().results.empty()) return {};
  return [job = BuildStructure::of(request),
          then = std::make_shared<const Study>(study)]() -> std::shared_ptr<const Reconstruction> {
    const std::vector<SavedResult>& results = then->project().results;
    const auto kept = std::ranges::find(results, result_key(job, *then), &SavedResult::key);
    return kept == results.end() ? nullptr
                                 : std::make_shared<Reconstruction>(BuildStructure::restored(*kept->value));
  };
}

}  // namespace

ViewState::ViewState(const Experiment& experiment, MapStore& store, Workers& workers)
    : experiment_(experiment), store_(store), prefetching_(workers) {
  connect(&experiment, &Experiment::changed, this, [this] { change([](ProjectView&) {}); });
}

void ViewState::change(const std::function<void(ProjectView&)>& edit) {
  edit(settings_);
  settings_.panels.resize(std::clamp<std::size_t>(settings_.panels.size(), 1, most_panels));
  settings_.insulation_bins =
      std::clamp(settings_.insulation_bins, least_insulation_window, default_reach / 2);
  subject_ = experiment_.subject(settings_.subject, settings_.is_group);

  decltype(thinned_) in_use;
  for (const MapRef& map : maps_of(settings_)) {
    const SubjectPtr whole = subject_of(map);
    if (!whole || map.fraction >= 1) continue;
    const std::pair key(whole->id, map.fraction);
    in_use.emplace(key, thinned_.contains(key) ? thinned_.at(key)
                                               : thinned_subject(*whole, std::max(map.fraction, 0.0), 0));
  }
  thinned_ = std::move(in_use);
  follow_structures();
  if (subject_) {
    fit_locus();
    fit_resolution();
    if (std::exchange(annotated_, subject_->info.genome) != subject_->info.genome)
      annotation_ = annotation_of(genome());
  }
  emit changed();
}

void ViewState::find_annotation_again() {
  annotated_.reset();
  change([](ProjectView&) {});
}

std::vector<std::filesystem::path> ViewState::track_files() const {
  std::vector<std::filesystem::path> files = settings_.annotations;
  if (settings_.show_genes && !annotation_.genes.empty()) files.insert(files.begin(), annotation_.genes);
  return files;
}

QString ViewState::track_name(const std::filesystem::path& file) const {
  return file == annotation_.genes ? "Genes" : shown(file.filename());
}

void ViewState::follow_structures() {
  std::vector<StructureRef>& shown = settings_.structures.shown;
  shown.resize(std::min(shown.size(), StructureView::most_shown));
  StructureRequests wanted;
  for (const StructureRef& structure : shown) {
    StructureRequest request{
        structure.file, {experiment_.subject(structure.subject, structure.is_group)}, structure.plan};
    const SubjectPtr cell = request.source.subject;
    if (cell && structure.enhanced) {
      const bool is_stored = cell->info.prediction && structure.recipe.method.empty();
      request.source.values = StoredPrediction();
      if (!is_stored) request.source.values = enhanced_values(*cell, structure.recipe, experiment_.cohort());
    }
    // A request that is still wanted keeps its id, and so its result.
    const auto known = std::ranges::find_if(structures_, [&](const auto& other) {
      return other && std::tie(other->file, other->source, other->plan) ==
                          std::tie(request.file, request.source, request.plan);
    });
    if (known == structures_.end() && cell) request.recall = recall_of(request, experiment_.study());
    wanted.push_back(known != structures_.end() ? *known : std::make_shared<const StructureRequest>(request));
    if (!cell && structure.file.empty()) wanted.back().reset();
  }
  structures_ = std::move(wanted);
}

void ViewState::show(const std::string& name, bool is_group) {
  change([&](ProjectView& view) {
    view.subject = name;
    view.is_group = is_group;
  });
}

void ViewState::fit_resolution() {
  std::vector<SubjectPtr> shown{subject_};
  std::ranges::transform(maps_of(settings_), std::back_inserter(shown),
                         [this](const MapRef& map) { return subject_of(map); });
  std::erase(shown, nullptr);
  const auto all_offer = [&](Bp size) {
    return std::ranges::all_of(shown, [&](const SubjectPtr& each) { return each->info.offers(size); });
  };
  std::set<Bp> common;
  for (const SubjectPtr& each : shown)
    std::ranges::copy_if(viewing_resolutions(each->info), std::inserter(common, common.end()), all_offer);
  // If they have none in common, the other panels will say so.
  resolutions_ =
      common.empty() ? viewing_resolutions(subject_->info) : std::vector(common.begin(), common.end());

  if (locus().whole_genome) {
    Bp length = 0;
    for (const Chromosome& chromosome : genome().chromosomes()) length += chromosome.length;
    resolution_ = resolution_for_view(resolutions_, length, subject_->summary, most_genome_bins);
  } else if (settings_.resolution > 0 && all_offer(settings_.resolution)) {
    resolution_ = settings_.resolution;
  } else {
    resolution_ = resolution_for_view(resolutions_, locus().span, subject_->summary);
  }
}

SubjectPtr ViewState::subject_of(const MapRef& map) const {
  return map.subject.empty() ? subject_ : experiment_.subject(map.subject, map.is_group);
}

Correction ViewState::correction_of(const MapSpec& source) const {
  if (!source.subject || source.is<BeadDistances>()) return Correction::none;
  if (settings_.balanced) return Correction::balancing;
  const Subject& subject = *source.subject;
  // A single cell's raw map shows each contact as one.
  const bool is_one_raw_cell =
      source.is<RawCounts>() && !subject.info.is_pool && !subject.summary.is_as_deep_as_bulk();
  return settings_.corrected && !is_one_raw_cell ? Correction::visibility : Correction::none;
}

MapSpec ViewState::source_of(const MapRef& map) const {
  const MapSpec source = uncorrected_source_of(map);
  return source.with(correction_of(source));
}

MapSpec ViewState::uncorrected_source_of(const MapRef& map) const {
  MapSpec source{.subject = subject_of(map), .resolution = resolution_};
  if (source.subject && map.fraction < 1) source.subject = thinned_.at({source.subject->id, map.fraction});
  if (!source.subject || map.method == MapRef::raw) return source;
  if (map.method == MapRef::distances) {
    source.values = BeadDistances{structures_.empty() ? nullptr : structures_.front()};
    return source;
  }
  if (map.method == MapRef::current && source.subject->info.prediction && settings_.prefer_stored) {
    source.values = StoredPrediction();
    return source;
  }
  const bool toolbars = map.method == MapRef::current || map.method == settings_.recipe.method;
  const Recipe plain{.method = map.method, .max_distance = settings_.recipe.max_distance};
  source.values = enhanced_values(*source.subject, toolbars ? settings_.recipe : plain, experiment_.cohort());
  return source;
}

std::optional<PanelContent> ViewState::content_of(const PanelSpec& panel) const {
  PanelContent content{
      .mode = panel.mode, .first = source_of(panel.first), .marks_zeros = settings_.mark_structural_zeros};
  content.over_expected = settings_.over_expected && !content.first.is<BeadDistances>();
  if (panel.mode != PanelMode::single) content.second = source_of(panel.second);
  if (!content.first.subject || (panel.mode != PanelMode::single && !content.second.subject))
    return std::nullopt;
  // Two maps are set against each other only if both are corrected, or neither.
  if (panel.mode == PanelMode::difference || panel.mode == PanelMode::ratio)
    content.first.correction = content.second.correction =
        std::max(content.first.correction, content.second.correction);
  return content;
}

void ViewState::prefetch(const std::string& cell) {
  const SubjectPtr next = experiment_.subject(cell);
  if (!subject_ || !next) return;
  prefetching_.start(
      Priority::track,
      [&store = store_, next, size = resolution_](const Job& job) { return store.raw(*next, size, job); },
      [](const MapPtr&) {});
}

}  // namespace hiclens::ui
