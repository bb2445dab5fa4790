#include "jobs/commands.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "methods/method.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;
using Words = Command::Words;
using Kind = PanelSource::Kind;

std::string for_shell(const std::string& word) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-./:,=").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

/// Unless the value is empty or zero, which is each option's default.
template <typename Value>
void add(Words& words, const char* option, const Value& value) {
  if (value == Value()) return;
  if constexpr (std::is_same_v<Value, bool>) {
    words.emplace_back(option);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    words.insert(words.end(), {option, std::format("{}", value)});
  } else {
    words.insert(words.end(), {option, std::string(value)});
  }
}

/// The project with those cells only, and without its view, groups and filter.
Project only(const Project& project, const std::set<std::string>& names) {
  Project cells{.sources = project.sources, .labels = project.labels};
  for (ProjectSource& source : cells.sources)
    std::erase_if(source.cells, [&](const ProjectCell& cell) { return !names.contains(cell.name); });
  std::erase_if(cells.sources, [](const ProjectSource& source) { return source.cells.empty(); });
  return cells;
}

/// On the cells `chosen`, which may draw on `others`.
Command on_cells(const Project& project, const Words& chosen, const Words& others, std::string verb,
                 Words options) {
  std::set<std::string> names(chosen.begin(), chosen.end());
  const std::size_t own = names.size();
  names.insert(others.begin(), others.end());
  Command command{std::move(verb), std::move(options), only(project, names)};
  if (names.size() > own) {
    command.cells.groups = {{"chosen", chosen}};
    command.options.insert(command.options.begin(), {"--cells", "chosen"});
  }
  return command;
}

/// With these groups or, where depths are matched, with all, since the shallowest decides.
Project with_groups(const Project& project, const Words& wanted) {
  std::vector<CellGroup> groups = project.groups;
  std::erase_if(groups, [&](const CellGroup& group) {
    return !project.match_depth && std::ranges::count(wanted, group.name) == 0;
  });
  std::set<std::string> names;
  for (const CellGroup& group : groups) names.insert(group.cells.begin(), group.cells.end());
  Project cells = only(project, names);
  std::tie(cells.groups, cells.match_depth, cells.filter) =
      std::tie(groups, project.match_depth, project.filter);
  return cells;
}

CommandPtr shared(Command command) { return std::make_shared<const Command>(std::move(command)); }

CommandPtr on_source(const Project& project, const PanelSource& source, std::string verb, Words options) {
  const Subject& subject = *source.subject;
  if (subject.fraction < 1) add(options, "--thin", subject.fraction);
  add(options, "--raw", source.kind == Kind::raw && subject.info.prediction);
  if (subject.members.empty()) {
    return shared(on_cells(project, {subject.name()},
                           source.cohort ? names_of(source.cohort->cells()) : Words(), std::move(verb),
                           std::move(options)));
  }
  options.insert(options.begin(), "--group=" + subject.name());
  return shared({std::move(verb), std::move(options), with_groups(project, {subject.name()})});
}

Words method_of(const PanelSource& source) {
  return source.kind == Kind::enhanced ? method_options(source.recipe) : Words();
}

}  // namespace

std::string Command::line(const fs::path& programs, const fs::path& project) const {
  std::string text =
      verb.empty() ? for_shell(programs / "hiclens") : for_shell(programs / "hiclens-cli") + " " + verb;
  text += " " + for_shell(file.empty() ? project : file);
  for (const std::string& word : options) text += " " + for_shell(word);
  return text;
}

CommandPtr writing(const CommandPtr& command, const fs::path& output, const char* option) {
  Command whole = *command;
  add(whole.options, option, output);
  return shared(std::move(whole));
}

Words method_options(const Recipe& recipe) {
  Words words{"--method", recipe.method};
  for (const Parameter& parameter : find_method(recipe.method).parameters) {
    const auto set = recipe.parameters.find(parameter.name);
    if (set == recipe.parameters.end() || set->second == parameter.default_value) continue;
    words.push_back("--" + parameter.name);
    if (parameter.kind == Parameter::Kind::on_off) continue;
    words.push_back(parameter.choices.empty() ? std::format("{}", set->second)
                                              : parameter.choices.at(static_cast<std::size_t>(set->second)));
  }
  add(words, "--model", recipe.model_file);
  add(words, "--max-distance", recipe.max_distance);
  add(words, "--only-in", recipe.region);
  add(words, "--within-labels", recipe.within_labels);
  add(words, "--bulk", recipe.bulk_file);
  return words;
}

CommandPtr batch_command(const Project& project, const ProjectResult& result, const Cohort& cohort) {
  Words words = method_options(result.recipe);
  add(words, "--resolution", result.resolution);
  add(words, "-o", result.output);
  return shared(on_cells(project, result.cells,
                         find_method(result.recipe.method).many_cells ? names_of(cohort.cells()) : Words(),
                         "enhance", words));
}

CommandPtr figure_command(const Project& project, const fs::path& output) {
  return shared({"", {"--export-figure", output}, project});
}

CommandPtr map_command(const Project& project, const PanelSource& source, const std::string& region) {
  const bool enhanced = source.kind == Kind::enhanced;
  Words words = method_of(source);
  if (enhanced && !region.empty() && source.recipe.region.empty() &&
      find_method(source.recipe.method).depends_on_region)
    words.insert(words.end(), {"--only-in", "all"});
  add(words, "--resolution", source.resolution);
  add(words, "--region", region);
  return on_source(project, source, enhanced ? "enhance" : "convert", words);
}

CommandPtr track_command(const Project& project, const TrackRequest& request, const std::string& region) {
  const PanelSource& source = request.source;
  Words words = method_of(source);
  words.insert(words.begin(), {"--kind", name_of(request.kind).name});
  add(words, "--resolution", source.resolution);
  add(words, "--window", request.window * source.resolution);
  add(words, "--balanced", source.is_balanced());
  add(words, "--gc", request.gc_file);
  add(words, "--region", region);
  return on_source(project, source, "track", words);
}

CommandPtr structure_command(const Project& project, const StructureRequest& request) {
  if (!request.file.empty()) return shared({.verb = "structure", .file = request.file});
  const StructurePlan& plan = request.plan;
  Words words = method_of(request.source);
  if (!words.empty()) words.front() = "--enhance";
  for (const auto& [name, method] : structure_method_names()) {
    if (method == plan.method) add(words, "--method", name);
  }
  add(words, "--resolution", plan.resolution);
  add(words, "--auto-resolution", plan.resolution == 0);
  add(words, "--region", plan.region);
  add(words, "--ploidy", plan.ploidy);
  return on_source(project, request.source, "structure", words);
}

CommandPtr comparison_command(const Project& project, const ComparisonRequest& request) {
  const Words groups{request.groups[0]->name(), request.groups[1]->name()};
  Words words = request.recipe ? method_options(*request.recipe) : Words();
  words.insert(words.begin(), {"--groups", groups[0], groups[1], "--region", request.chromosome});
  add(words, "--resolution", request.resolution);
  add(words, "--window", request.window * request.resolution);
  add(words, "--gc", request.gc_file);
  return shared({"compare-groups", words, with_groups(project, groups)});
}

CommandPtr cell_table_command(const Project& project, const Words& cells) {
  return shared(on_cells(project, cells, {}, "info", {}));
}

CommandPtr cluster_command(const Project& project, const EmbeddingRequest& request, int clusters) {
  Words words = request.recipe ? method_options(*request.recipe) : Words();
  add(words, "--stored", request.stored);
  add(words, "-k", clusters);
  return shared(on_cells(project, names_of(request.cohort->cells()), {}, "cluster", words));
}

CommandPtr evaluate_command(const Project& project, const EvaluationRequest& request, const fs::path& truth) {
  Command command = on_cells(project, names_of(request.cells), names_of(request.neighbours), "evaluate", {});
  for (const Recipe& recipe : request.methods) {
    const bool has_settings = method_options(recipe).size() > 2;
    if (has_settings) command.cells.view.recipe = recipe;
    add(command.options, "--method", has_settings ? "saved" : recipe.method);
  }
  add(command.options, "--resolution", request.resolution);
  add(command.options, "--region", request.region);
  add(command.options, "--all", request.everything);
  add(command.options, "--boundaries", request.boundaries_file);
  add(command.options, "--truth", truth);
  return shared(std::move(command));
}

CommandPtr train_command(const Project& project, const TrainingRequest& request) {
  Words words{"--method", request.method, "--split", request.split == Split::by_cell ? "cell" : "chromosome"};
  add(words, "--steps", request.plan.steps);
  add(words, "--model", request.start);
  add(words, "--resolution", request.resolution);
  if (find_method(request.method).published) {
    for (const double ratio : request.plan.ratios) add(words, "--ratios", ratio);
    words.emplace_back(request.adversarial.value_or(false) ? "--gan" : "--no-gan");
    add(words, "--vgg", request.vgg_file);
  }
  if (request.method == "schicedrn" && request.start.empty()) {
    add(words, "--blocks", request.architecture.blocks);
    add(words, "--width", request.architecture.width);
    add(words, "--as-described", request.architecture.as_described);
  }
  add(words, "-o", request.output.filename());
  return shared(on_cells(project, names_of(request.sets.front().cells), {}, "train", words));
}

}  // namespace hiclens
