#include "jobs/declare/command.hpp"

#include "base/platform.hpp"
#include "io/cell_names.hpp"
#include "jobs/declare/visitors.hpp"

namespace hiclens {
namespace {

/// The study's project with those cells only, and without its view, filter and results.
Project project_of_cells(const Study& study, const std::set<std::string>& names) {
  const Project& whole = study.project();
  const auto is_left_out = [&](const std::string& name) { return !names.contains(name); };
  Project part{.sources = whole.sources,
               .labels = whole.labels,
               .groups = whole.groups,
               .match_depth = whole.match_depth};
  for (ProjectSource& source : part.sources)
    std::erase_if(source.cells, [&](const ProjectCell& cell) { return is_left_out(cell.name); });
  std::erase_if(part.sources, [](const ProjectSource& source) { return source.cells.empty(); });
  std::erase_if(part.labels, [&](const auto& label) { return is_left_out(label.first); });
  for (CellGroup& group : part.groups) std::erase_if(group.cells, is_left_out);
  std::erase_if(part.groups, [](const CellGroup& group) { return group.cells.empty(); });
  return part;
}

}  // namespace

std::string Command::line(const std::filesystem::path& programs, const std::filesystem::path& project) const {
  std::string text = quoted_for_shell((programs / (verb.empty() ? "hiclens" : "hiclens-cli")).string());
  if (!verb.empty()) text += " " + verb;
  if (cells) text += " " + quoted_for_shell(project.string());
  for (const std::string& word : options) text += " " + quoted_for_shell(word);
  return text;
}

CommandPtr command_for(AnyJob job, const Study& study) {
  Command command{.verb = job.name().command};
  if (job.common().inputs.paths.empty()) {
    const std::set<std::string> needed = cells_needed(job, study);
    Project& project = command.cells.emplace(project_of_cells(study, needed));
    if (job.fields().uses_saved_method) project.view.recipe = study.project().view.recipe;
    // A list of names can be too long for a command line, and a name can hold a comma.
    std::vector<std::string>& chosen = job.common().cells;
    if (chosen.size() == needed.size()) chosen.clear();
    if (!chosen.empty()) {
      std::set<std::string> taken;
      for (const std::string& name : needed) taken.insert(lower_case(name));
      for (const CellGroup& group : project.groups) taken.insert(lower_case(group.name));
      project.groups.push_back({unused_name("chosen", taken), chosen});
      chosen = {project.groups.back().name};
    }
  }
  command.options = words_of(job.fields());
  return std::make_shared<const Command>(std::move(command));
}

CommandPtr figure_command(const Project& project, const std::filesystem::path& output) {
  return std::make_shared<const Command>(
      Command{.options = {"--export-figure", output.string()}, .cells = project});
}

}  // namespace hiclens
