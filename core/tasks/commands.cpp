#include "tasks/commands.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "enhance/method.hpp"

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

/// On the cells `chosen`, which may draw on `others`.
CommandPtr command_on(const Project& project, const Words& chosen, const Words& others, std::string verb,
                      Words options) {
  std::set<std::string> names(chosen.begin(), chosen.end());
  const std::size_t own = names.size();
  names.insert(others.begin(), others.end());
  Project cells{.sources = project.sources, .labels = project.labels};
  for (ProjectSource& source : cells.sources)
    std::erase_if(source.cells, [&](const ProjectCell& cell) { return !names.contains(cell.name); });
  std::erase_if(cells.sources, [](const ProjectSource& source) { return source.cells.empty(); });
  if (names.size() > own) {
    cells.groups = {{"chosen", chosen}};
    options.insert(options.begin(), {"--cells", "chosen"});
  }
  return std::make_shared<Command>(Command{std::move(verb), std::move(options), std::move(cells)});
}

CommandPtr command_on(const Project& project, const PanelSource& source, std::string verb, Words options) {
  const Subject& subject = *source.subject;
  if (!subject.members.empty() && project.match_depth) return nullptr;
  // The command line would take the stored prediction.
  if (source.kind == Kind::raw && subject.info.prediction) return nullptr;
  Words chosen;
  for (const SubjectPtr& member : subject.members) chosen.push_back(member->name());
  if (chosen.empty()) chosen.push_back(subject.name());
  const auto listed = [&](const ProjectSource& each) {
    return std::ranges::count(each.cells, chosen[0], &ProjectCell::name) > 0;
  };
  if (std::ranges::none_of(project.sources, listed)) return nullptr;
  return command_on(project, chosen, source.cohort ? names_of(source.cohort->cells()) : Words(),
                    std::move(verb), std::move(options));
}

bool has_settings(const Recipe& recipe) { return method_options(recipe).size() > 2; }

}  // namespace

std::string Command::line(const fs::path& program, const fs::path& input) const {
  std::string text = for_shell(program) + " " + verb + " " + for_shell(input);
  for (const std::string& word : options) text += " " + for_shell(word);
  return text;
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
  add(words, "--region", recipe.region);
  add(words, "--within-labels", recipe.within_labels);
  add(words, "--bulk", recipe.bulk_file);
  return words;
}

CommandPtr batch_command(const Project& project, const ProjectResult& result, const Cohort& cohort) {
  Words words = method_options(result.recipe);
  add(words, "--resolution", result.resolution);
  add(words, "-o", result.output);
  return command_on(project, result.cells,
                    find_method(result.recipe.method).many_cells ? names_of(cohort.cells()) : Words(),
                    "enhance", words);
}

CommandPtr map_command(const Project& project, const PanelSource& source, const std::string& region,
                       const fs::path& output) {
  const bool enhanced = source.kind == Kind::enhanced;
  // On the command line one region limits both what is imputed and what is written.
  if (source.cohort && region != source.recipe.region) return nullptr;
  Words words = enhanced ? method_options(source.recipe) : Words();
  add(words, "--pool", !source.subject->members.empty());
  add(words, "--resolution", source.resolution);
  if (!source.cohort) add(words, "--region", region);
  add(words, "-o", output);
  return command_on(project, source, enhanced ? "enhance" : "convert", words);
}

CommandPtr track_command(const Project& project, const TrackRequest& request, const std::string& region,
                         const fs::path& output) {
  const PanelSource& source = request.source;
  if (source.cohort || source.kind == Kind::distances || has_settings(source.recipe)) return nullptr;
  Words words{"--kind", name_of(request.kind).name};
  if (source.kind == Kind::enhanced) add(words, "--method", source.recipe.method);
  add(words, "--resolution", source.resolution);
  add(words, "--window", request.window * source.resolution);
  add(words, "--balanced", source.balanced);
  add(words, "--gc", request.gc_file);
  add(words, "--region", region);
  add(words, "-o", output);
  return command_on(project, source, "track", words);
}

CommandPtr structure_command(const Project& project, const StructureRequest& request,
                             const fs::path& output) {
  const PanelSource& source = request.source;
  if (!source.subject || !source.subject->members.empty() || has_settings(source.recipe)) return nullptr;
  const StructurePlan& plan = request.plan;
  Words words{"--method", plan.method == StructureMethod::polymer ? "polymer" : "3dmax"};
  if (source.kind == Kind::enhanced) add(words, "--enhance", source.recipe.method);
  add(words, "--resolution", plan.resolution);
  add(words, "--region", plan.region);
  add(words, "--ploidy", plan.ploidy);
  add(words, "-o", output);
  return command_on(project, source, "structure", words);
}

CommandPtr evaluate_command(const Project& project, const EvaluationRequest& request) {
  if (std::ranges::any_of(request.methods, has_settings)) return nullptr;
  Words words;
  for (const Recipe& recipe : request.methods) add(words, "--method", recipe.method);
  add(words, "--resolution", request.resolution);
  add(words, "--region", request.region);
  return command_on(project, names_of(request.cells), names_of(request.neighbours), "evaluate", words);
}

CommandPtr cluster_command(const Project& project, const EmbeddingRequest& request, int clusters) {
  Words words = request.recipe ? method_options(*request.recipe) : Words();
  add(words, "--stored", request.stored);
  add(words, "-k", clusters);
  add(words, "-o", fs::path("clusters.tsv"));
  return command_on(project, names_of(request.cohort->cells()), {}, "cluster", words);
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
  return command_on(project, names_of(request.sets.front().cells), {}, "train", words);
}

}  // namespace hiclens
