#include "import/example.hpp"

#include <QStandardPaths>

#include "common/qt_text.hpp"
#include "model/workspace.hpp"
#include "tasks/simulation.hpp"

namespace hiclens::ui {

void open_example(Workspace& workspace) {
  using Example = std::pair<Survey, std::map<std::string, CellLabel>>;
  workspace.jobs.add(
      "Simulate the example", JobList::Kind::opening,
      [file = to_path(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) /
              "simulated_example.scool"](const Job& job) {
        const auto labels = write_example(file, job.part(0, 0.9));
        const Catalog found = find_cells({file}, {}, job.quiet());
        if (found.cells.empty()) found.problems.front().rethrow();
        Example example(survey_cells(found.cells, job.part(0.9, 1)), labels);
        if (example.first.cells.empty()) example.first.problems.front().rethrow();
        return example;
      },
      [&workspace](Example example) {
        const bool was_empty = workspace.experiment.cells().empty();
        const std::string first = workspace.experiment.add_cells({}, std::move(example.first.cells));
        workspace.experiment.set_labels(example.second);
        if (was_empty) workspace.experiment.add_groups(workspace.experiment.groups_by_label());
        workspace.view.change([&](ProjectView& view) {
          view.subject = first;
          view.is_group = false;
          view.locus = {"chr1", "chr1", 8'000'000, 8'000'000, 8'000'000};
          view.resolution = 40'000;
        });
        emit workspace.jobs.reported(
            "These cells are simulated, not measured: haploid, of three types, with known domains.");
      });
}

}  // namespace hiclens::ui
