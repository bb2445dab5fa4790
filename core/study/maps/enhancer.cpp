#include "study/maps/enhancer.hpp"

#include <format>
#include <mutex>
#include <set>

#include "base/files.hpp"
#include "base/installation.hpp"
#include "contacts/pooling.hpp"
#include "genome/assemblies.hpp"
#include "io/models/model_file.hpp"

namespace hiclens {

std::filesystem::path shipped_model(const Method& method) {
  return resource_folder() / "models" / (method.model + ".safetensors");
}

Enhancer::Enhancer(const Recipe& recipe, Hardware hardware, CohortPtr cohort)
    : method_(&find_method(recipe.method)),
      recipe_(recipe),
      settings_{
          .parameters = method_->completed(recipe.parameters), .hardware = hardware, .seed = recipe.seed},
      cohort_(method_->many_cells ? std::move(cohort) : nullptr),
      fits_(recipe.within_labels ? 256 : 4) {
  if (!method_->model.empty()) {
    settings_.model = std::make_shared<Model>(
        read_model(recipe.model_file.empty() ? shipped_model(*method_) : recipe.model_file));
    if (settings_.model->method != method_->model) {
      refuse_file(recipe.model_file,
                  std::format("it is a model of {}, not of {}", settings_.model->method, method_->model),
                  "Choose that method");
    }
  } else if (!recipe.model_file.empty()) {
    throw UserError(std::format("The method {} takes no model.", method_->name));
  }
  if (!recipe.bulk_file.empty() && !method_->takes_bulk)
    throw UserError(std::format("The method {} takes no bulk map.", method_->name));
  if (recipe.within_labels && !method_->many_cells)
    throw UserError(std::format("The method {} takes each cell alone, so labels make no difference to it.",
                                method_->name));
  if (recipe.within_labels && cohort_ && !cohort_->has_labels())
    throw UserError("To impute within labels, give the cells labels first.");
}

BinRange Enhancer::region_of(const Bins& bins) const {
  return recipe_.region.empty() || !method_->depends_on_region
             ? BinRange{0, max_bins}
             : bins.of(parse_region(bins.genome(), recipe_.region));
}

std::shared_ptr<const Enhancer::Prepared> Enhancer::per_cell(BinRange region, const Job& job) const {
  return fits_.get({0, region.begin, region.end, std::nullopt}, job, [&] {
    MethodSettings settings = settings_;
    settings.region = region;
    return std::make_shared<Prepared>(method_->prepare(settings, job));
  });
}

MapPtr Enhancer::read_bulk(const Bins& bins, const Job& job) const {
  const ImportOptions& cells = cohort_->reading();
  ImportOptions options{.genome = cells.genome,
                        .bin_size = cells.chromosome.empty() ? 0 : cells.bin_size,
                        .wanted_resolution = bins.resolution(),
                        .chromosome = cells.chromosome};
  if (find_assembly(bins.genome().name())) options.genome = bins.genome().name();
  const Catalog found = find_cells({recipe_.bulk_file.string()}, options, job);
  if (found.cells.empty()) found.problems.front().rethrow();
  if (found.cells.size() > 1)
    refuse_file(recipe_.bulk_file, "it holds several maps, and a bulk map is one", "Pool them first");
  const MapPtr map = found.cells.front().load(job)->map(bins.resolution(), job);
  if (const std::string conflict = genome_conflict(map->bins().genome(), bins.genome()); !conflict.empty()) {
    refuse_file(recipe_.bulk_file, "it is on another assembly than the cells (" + conflict + ")",
                "Give a bulk map on theirs");
  }
  return onto_genome(map, merged_genome(bins.shared_genome(), map->bins().genome()), job);
}

std::shared_ptr<const Enhancer::Prepared> Enhancer::over_cells(Bp resolution,
                                                               const std::optional<std::string>& label,
                                                               const Job& job) const {
  return fits_.get({resolution, 0, 0, label}, job, [&] {
    MethodSettings settings = settings_;
    settings.cells = cohort_->stack(resolution, label, job.part(0, 0.5));
    const Bins& bins = settings.cells->bins();
    settings.reach = reach_in_bins(bins, recipe_.max_distance);
    settings.region = region_of(bins);
    if (!recipe_.bulk_file.empty()) settings.bulk = read_bulk(bins, job.quiet());
    if (settings.cells->size() == 1) {
      job.notice(std::format("There is only one cell{}, so {} has no others to draw on.",
                             label ? " with the label “" + *label + "”" : "", method_->label));
    }
    return std::make_shared<Prepared>(method_->prepare(settings, job.part(0.5, 1)), settings.cells);
  });
}

std::string Enhancer::warm_up(const Job& job) const {
  return method_->many_cells || method_->depends_on_region ? device()
                                                           : per_cell({0, max_bins}, job)->fit->device();
}

void Enhancer::complete(Bp resolution, const Job& job) const {
  if (!cohort_) return;
  std::set<std::optional<std::string>> labels;
  for (const CellEntry& cell : cohort_->cells())
    labels.insert(recipe_.within_labels ? std::optional(cohort_->label_of(cell.name)) : std::nullopt);
  const double share = 1 / static_cast<double>(labels.size());
  for (double done = 0; const std::optional<std::string>& label : labels) {
    const Job part = job.part(done, done + share);
    // A network does the rest for each cell alone.
    const double preparing = settings_.model ? 1 : 0.1;
    over_cells(resolution, label, part.part(0, preparing))->fit->complete(part.part(preparing, 1));
    done += share;
  }
}

std::shared_ptr<const EnhancedMap> Enhancer::enhance(const MapPtr& raw, const SourceInfo& source,
                                                     const Job& job, std::size_t cache_bytes) const {
  EnhancedPart part{cache_bytes, region_of(raw->bins())};
  FitPtr fit;
  if (method_->many_cells) {
    const auto label =
        cohort_ && recipe_.within_labels ? std::optional(cohort_->label_of(source.name)) : std::nullopt;
    const auto number = cohort_ ? cohort_->number_of(source.name, label) : std::nullopt;
    if (!number) {
      throw UserError(
          std::format("{} imputes single cells from each other, as they are and if they pass the filters. "
                      "For a group or a thinned cell choose Lens.",
                      method_->label));
    }
    const auto prepared = over_cells(raw->bins().resolution(), label, job.part(0, 0.9));
    if (const std::string& problem = prepared->cells->problem(*number); !problem.empty())
      refuse_file(source.where(), problem, "Impute it with cells like it");
    part.number = *number;
    fit = prepared->fit;
  } else {
    fit = per_cell(part.region, job)->fit;
  }
  auto map = std::make_shared<EnhancedMap>(raw, fit, recipe_.max_distance,
                                           job.part(method_->many_cells ? 0.9 : 0, 1), part);
  if (map->profile().has_negative_values || (settings_.model && !map->profile().whole_counts))
    refuse_fractions(source, method_->label);
  const std::scoped_lock lock(mutex_);
  last_fit_ = fit;
  return map;
}

std::shared_ptr<const Enhancer> Enhancer::for_null(Bp max_distance) const {
  if (method_->null_method.empty()) return nullptr;
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const Enhancer>& made = for_null_[max_distance];
  if (!made) {
    const Recipe recipe{.method = method_->null_method,
                        .parameters = recipe_.parameters,
                        .model_file = recipe_.model_file,
                        .max_distance = max_distance};
    made = std::make_shared<Enhancer>(recipe, settings_.hardware);
  }
  return made;
}

std::string Enhancer::device() const {
  const std::scoped_lock lock(mutex_);
  return last_fit_ ? last_fit_->device() : "CPU";
}

Prediction Enhancer::prediction(Bp resolution) const {
  return {.method = method_->name,
          .parameters = settings_.parameters,
          .model_hash = settings_.model ? settings_.model->hash : "",
          .resolution = resolution,
          .max_distance = recipe_.max_distance,
          .cohort = cohort_ ? cohort_->cells().size() : 0,
          .within_labels = recipe_.within_labels,
          .only_in = region(),
          .bulk = recipe_.bulk_file.filename().string(),
          .seed = method_->uses_seed ? recipe_.seed : 0};
}

std::string Enhancer::fingerprint() const {
  return std::format("{} {}", settings_.model ? settings_.model->hash : "",
                     cohort_ ? cohort_->fingerprint(recipe_.within_labels) : "");
}

}  // namespace hiclens
