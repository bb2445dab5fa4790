#include "jobs/declare/run.hpp"

#include <format>

#include "base/files.hpp"
#include "genome/assemblies.hpp"
#include "io/cell_names.hpp"
#include "io/declared_genome.hpp"
#include "jobs/declare/visitors.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

/// The same for "out", "./out" and "out/".
fs::path full_name(const fs::path& output) {
  std::error_code unknown;
  const fs::path full = fs::weakly_canonical(fs::absolute(output), unknown);
  return full.has_filename() ? full : full.parent_path();
}

bool is_folder_output(const Field& field, const fs::path& output) {
  std::error_code unknown;
  const bool has_map_suffix = lower_case(output.extension().string()).ends_with("cool");
  return field.may_be_folder && !has_map_suffix &&
         (!output.has_extension() || fs::is_directory(output, unknown));
}

}  // namespace

Run::Run(AnyJob job, RunHost host) : job_(std::move(job)), host_(std::move(host)) {
  job_.complete();
  const FieldList fields = job_.fields();
  std::ignore = fields.check();
  for (const Field& field : fields) {
    if (field.type != Field::Type::output) continue;
    for (const fs::path& output : field.files()) hold(output, is_folder_output(field, output));
  }
}

void Run::say(const std::string& line) const {
  if (host_.say) host_.say(line);
}

void Run::report(const std::vector<ImportProblem>& problems) const {
  std::vector<std::string> other_files;
  for (const ImportProblem& problem : problems) {
    if (problem.is_other_file) {
      other_files.push_back(problem.file.filename().string());
    } else if (host_.report) {
      host_.report(problem);
    }
  }
  if (!other_files.empty()) say("Passed over, as they hold no contacts: " + listed(other_files));
}

void Run::hold(const fs::path& output, bool is_folder) {
  if (std::ranges::count(outputs_, full_name(output), full_name) > 0)
    refuse_file(output, "it is named for both outputs", "Give each its own name");
  outputs_.push_back(output);
  // A folder of cells may take outputs beside them, under other names.
  for (const Field& field : job_.fields()) {
    if (field.type == Field::Type::input && !is_folder) require_not_inputs({output}, field.files());
  }
  if (study_) guard(*study_);
  // Runs that take different cells may fill one folder together.
  const CommonOptions& options = job_.common();
  const bool takes_a_share = !options.cells.empty() || !options.shard.empty();
  const std::string share = takes_a_share ? json_text(Json::array({options.cells, options.shard})) : "";
  holds_.push_back(is_folder ? OutputHold::of_folder(output, share) : OutputHold::of_file(output));
}

MapStore& Run::store() {
  if (host_.store != nullptr) return *host_.store;
  if (!own_store_) own_store_.emplace(job_.common().hardware);
  return *own_store_;
}

void Run::guard(const Study& study) const {
  std::error_code unknown;
  if (std::ranges::any_of(outputs_, [&](const fs::path& output) { return fs::exists(output, unknown); }))
    require_not_inputs(outputs_, study.project().inputs());
}

void Run::check_options() {
  for (const std::string& note : job_.fields(facts_).check()) say(note);
}

Study Run::open(const StudyInputs& inputs) {
  StudyInputs own = inputs;
  if (!own.reading.genome.empty()) std::ignore = load_genome(own.reading.genome);
  own.reading.wanted_resolution = job_.common().choice.resolution;
  OpenedStudy opened = open_study(own, stage("Reading"));
  guard(opened.study);
  report(opened.problems);
  for (const std::string& note : opened.notes) say(note);
  if (opened.has_proposed_cut) say("--min-contacts or --barcodes chooses others.");
  const auto is_prediction = [](const SubjectPtr& cell) {
    return cell->entry.origin && cell->entry.origin->is_prediction;
  };
  facts_.has_tables |= opened.has_tables;
  facts_.has_library |= opened.has_library;
  facts_.has_prediction |= std::ranges::any_of(opened.study.cells(), is_prediction);
  possible_sheets_ = std::move(opened.possible_sheets);
  return std::move(opened.study);
}

Study& Run::study() {
  if (study_) return *study_;
  const CommonOptions& options = job_.common();
  if (options.inputs.paths.empty() && host_.study) {
    guard(study_.emplace(*host_.study));
  } else {
    study_ = open(options.inputs);
    check_options();
  }
  study_->set_match_depth(study_->project().match_depth, options.seed);
  return *study_;
}

std::vector<std::vector<CellEntry>> Run::cells_of_each_input() {
  StudyInputs one = job_.common().inputs;
  if (one.paths.empty()) return {cells()};
  std::vector<std::vector<CellEntry>> all;
  for (const std::string& path : job_.common().inputs.paths) {
    one.paths = {path};
    const Study own = open(one);
    all.push_back(own.entries_of(chosen_in(own, Take::cells)));
  }
  check_options();
  return all;
}

std::vector<std::string> Run::named_in(const Study& study) const {
  std::set<std::string> named;
  for (const std::string& word : job_.common().cells) {
    const auto found = study.cells_called(word);
    if (!found)
      throw UserError(std::format("--cells: no cell has the name or label “{}”. The cells are {}.", word,
                                  listed(study.cell_names(), 5)));
    named.insert(found->begin(), found->end());
  }
  if (named.empty()) throw UserError("--cells: no cell of that group passes the project's filters.");
  std::vector<std::string> names = study.cell_names();
  std::erase_if(names, [&](const std::string& name) { return !named.contains(name); });
  return names;
}

std::vector<std::string> Run::chosen_in(const Study& study, Take take) const {
  const CommonOptions& options = job_.common();
  const bool is_from_files = !options.inputs.paths.empty() && !options.inputs.is_project();
  const std::set<std::string>& others = study.project().filter.only_viewed;
  std::vector<std::string> names = study.cell_names();
  if (!options.cells.empty()) {
    names = named_in(study);
  } else if (!is_from_files || take == Take::cells) {
    names = study.passing(names);
    if (is_from_files && !others.empty()) {
      say("Left out, as bulk maps or enhanced copies of these cells: " +
          listed({others.begin(), others.end()}, 4) + ". --cells takes any that it names.");
    }
  }
  if (names.empty())
    throw UserError("No cell passes the project's filters. Reset them in the window's Cells tab.");
  if (options.shard.empty()) return names;
  const auto count = std::ssize(names);
  const int part = options.shard[0];
  const int parts = options.shard[1];
  if (part < 1 || part > parts || parts > count)
    throw UserError(std::format("--shard takes I/N, with I from 1 to N, and N up to the {} cells.", count));
  return {names.begin() + (count * (part - 1) / parts), names.begin() + (count * part / parts)};
}

std::vector<CellEntry> Run::cells(Take take) { return study().entries_of(chosen_in(study(), take)); }

CellEntry Run::only_cell(std::vector<CellEntry> cells, const std::string& purpose) {
  if (cells.size() != 1) {
    throw UserError(
        std::format("The input holds {} cells, and {} takes one map. Pick one with --cells, or sum them with "
                    "“convert --pool”.",
                    cells.size(), purpose));
  }
  return std::move(cells.front());
}

void Run::read(const std::vector<std::string>& names) {
  const std::vector<ImportProblem> problems = study().read_cells(names, stage("Reading"));
  if (!problems.empty() && study().entries_of(names).empty()) problems.front().rethrow();
  report(problems);
}

std::vector<SubjectPtr> Run::subjects() {
  const std::vector<std::string> names = chosen_in(study(), Take::cells);
  read(names);
  std::vector<SubjectPtr> found;
  for (const std::string& name : names) {
    if (const SubjectPtr cell = study().subject(name)) found.push_back(cell);
  }
  return found;
}

std::vector<SubjectPtr> Run::groups(const std::vector<std::string>& names) {
  const auto refuse = [](const std::string& name) {
    throw UserError(std::format(
        "No cell is in a group, or has a label, called “{}”. Give a project, or --labels.", name));
  };
  std::vector<CellGroup> all = study().project().groups;
  for (const std::string& name : names) {
    const auto members = study().members_of(name);
    if (!members) refuse(name);
    if (std::ranges::count(all, name, &CellGroup::name) == 0) all.push_back({name, *members});
  }
  const std::vector<std::string> chosen = chosen_in(study(), Take::cells);
  const std::set<std::string> is_chosen(chosen.begin(), chosen.end());
  std::vector<std::string> needed;
  for (CellGroup& group : all) {
    std::erase_if(group.cells, [&](const std::string& cell) { return !is_chosen.contains(cell); });
    if (study().project().match_depth || std::ranges::count(names, group.name) > 0)
      needed.insert(needed.end(), group.cells.begin(), group.cells.end());
  }
  study().add_groups(all);
  read(needed);
  std::vector<SubjectPtr> pools;
  for (const std::string& name : names) {
    if (!pools.emplace_back(study().subject(name, true))) refuse(name);
  }
  return pools;
}

MapSpec Run::map(const SubjectOptions& options, const Recipe& recipe) {
  const std::uint64_t seed = job_.common().seed;
  std::vector<SubjectPtr> found = options.group.empty() ? subjects() : groups({options.group});
  if (found.size() > 1) {
    say("The cells are taken as one group.");
    std::ranges::sort(found, natural_less, &Subject::name);
    found = group_subjects({{"group", found}}, false, seed);
  }
  MapSpec map{found.front()};
  for (const std::string& line : map.subject->info.report.describe()) say(line);
  if (options.fraction < 1) map.subject = thinned_subject(*map.subject, options.fraction, seed);
  if (!recipe.method.empty()) {
    map.values =
        EnhancedValues{ready(recipe), find_method(recipe.method).many_cells ? study().cohort() : nullptr};
  } else if (map.subject->info.prediction && !options.raw) {
    map.values = StoredPrediction();
  }
  return map;
}

Recipe Run::ready(Recipe recipe) const {
  const Method& method = find_method(recipe.method);
  recipe.seed = method.uses_seed ? job_.common().seed : 0;
  if (recipe.region == "all" || !method.depends_on_region) recipe.region.clear();
  return recipe;
}

void Run::offer_label_sheet() const {
  if (!study_ || !study_->project().labels.empty()) return;
  const fs::path sheet = find_label_sheet(possible_sheets_, study_->cell_names());
  if (!sheet.empty())
    say(std::format("{} has labels for these cells. Give it to --labels to use them.", sheet.string()));
}

Report run_job(const AnyJob& job, RunHost host) {
  job.fields().require_all();
  Run run(job, std::move(host));
  Report report = run.job().run(run);
  report.json["provenance"] = provenance_of(run.job(), Scope::whole_job);
  return report;
}

}  // namespace hiclens
