#include "import/example.hpp"

#include <QStandardPaths>

#include "common/qt_text.hpp"
#include "jobs/simulate/simulation.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

std::filesystem::path example_file() {
  return to_path(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) /
         "simulated_example.scool";
}

}  // namespace

void close_example(Workspace& workspace) {
  std::set<std::string> names;
  for (const std::filesystem::path file = example_file();
       const SubjectPtr& cell : workspace.experiment.cells()) {
    if (cell->entry.file() == file) names.insert(cell->name());
  }
  if (names.empty()) return;
  const std::vector<CellGroup> groups = workspace.experiment.project().groups;
  for (const CellGroup& group : groups) {
    if (!group.cells.empty() && names.contains(group.cells.front()))
      workspace.experiment.remove_group(group.name);
  }
  const std::vector<SavedResult> results = workspace.experiment.project().results;
  for (const SavedResult& result : results) workspace.experiment.keep_results(result.job.command, {});
  workspace.experiment.remove_cells(names);
  workspace.view.change([](ProjectView& view) {
    view.structures = {};
    view.resolution = 0;
    view.locus = {};
  });
}

void open_example(Workspace& workspace, const std::function<void()>& then) {
  using Example = std::pair<Survey, std::map<std::string, CellLabel>>;
  workspace.jobs.add(
      &workspace.view, "Simulate the example", JobList::Kind::opening,
      [file = example_file()](const Job& job) {
        const auto labels = write_example(file, job.part(0, 0.9));
        const Catalog found = find_cells({file}, {}, job.quiet());
        if (found.cells.empty()) found.problems.front().rethrow();
        Example example(survey_cells(found.cells, job.part(0.9, 1)), labels);
        if (example.first.cells.empty()) example.first.problems.front().rethrow();
        return example;
      },
      [&workspace, then](Example example) {
        if (!workspace.experiment.cells().empty()) return;  // the user has opened cells meanwhile
        const std::string first = workspace.experiment.add_cells({}, std::move(example.first.cells));
        workspace.experiment.set_labels(example.second);
        workspace.experiment.add_groups(workspace.experiment.groups_by_label());
        workspace.view.change([&](ProjectView& view) {
          view.subject = first;
          view.is_group = false;
          view.locus = {"chr1", "chr1", 8'000'000, 8'000'000, 8'000'000};
          view.resolution = 40'000;
        });
        emit workspace.jobs.reported(
            "These cells are simulated, not measured: haploid, of three types, with known domains.");
        then();
      });
}

}  // namespace hiclens::ui
