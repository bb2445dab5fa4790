#include "study/opening.hpp"

#include <format>

#include "study/cells/other_maps.hpp"
#include "study/project/project_file.hpp"
#include "study/project_cells.hpp"

namespace hiclens {
namespace {

void require_cells(std::size_t cells, const std::vector<ImportProblem>& problems) {
  if (cells > 0 || problems.empty()) return;
  const auto fault = std::ranges::find(problems, false, &ImportProblem::is_other_file);
  (fault != problems.end() ? *fault : problems.front()).rethrow();
}

/// With `reads`, each is surveyed, and those that cannot be are added to the problems.
std::vector<SurveyedCell> cells_to_open(Catalog& catalog, bool reads, const Job& job) {
  Survey survey = reads ? survey_cells(catalog.cells, job) : Survey();
  if (!reads) {
    for (CellEntry& entry : catalog.cells) survey.cells.push_back({std::move(entry)});
  }
  catalog.problems.insert(catalog.problems.end(), survey.problems.begin(), survey.problems.end());
  require_cells(survey.cells.size(), catalog.problems);
  return std::move(survey.cells);
}

OpenedStudy open_project(const std::filesystem::path& file, const Job& job) {
  Project project = read_project(file);
  Catalog catalog = find_project_cells(project, job);
  const CellFilter& filter = project.filter;
  const bool filter_needs_counts =
      filter != CellFilter{.excluded = filter.excluded, .only_viewed = filter.only_viewed};
  std::vector<SurveyedCell> cells = cells_to_open(catalog, filter_needs_counts, job);
  if (cells.empty()) refuse_file(file, "it has no cells", "Open it in the window, and add some");
  return {.study = Study(std::move(project), std::move(cells)), .problems = std::move(catalog.problems)};
}

OpenedStudy open_files(const StudyInputs& inputs, const Job& job) {
  if (inputs.paths.empty()) throw UserError("Name an INPUT: a file, a folder of cells or a project.");
  Catalog catalog = find_cells(inputs.paths, inputs.reading, job);
  OpenedStudy opened{
      .notes = catalog.notes,
      .has_tables = catalog.has_tables,
      .has_library = !catalog.library.ranked.empty(),
      .has_proposed_cut = catalog.library.proposed_cut > 0 && inputs.reading.barcodes == BarcodeChoice(),
      .possible_sheets = catalog.possible_sheets()};
  std::vector<SurveyedCell> cells =
      cells_to_open(catalog, may_hold_bulk_map(catalog.cells, job.quiet()), job);
  if (cells.empty()) refuse_file(inputs.paths.front(), "it holds no cells", "Choose another input");
  opened.study.add_cells(catalog.options, std::move(cells));
  opened.problems = std::move(catalog.problems);
  return opened;
}

void join_sheet(const SheetChoice& choice, OpenedStudy& opened) {
  const std::vector<std::string> names = opened.study.cell_names();
  const LabelSheet sheet = read_label_sheet(choice.file, names);
  LabelColumns columns = likely_columns(sheet, names);
  if (!choice.name_column.empty()) columns.name = sheet.find_column(choice.name_column);
  if (!choice.label_column.empty()) columns.label = sheet.find_column(choice.label_column);
  if (!choice.batch_column.empty()) columns.batch = sheet.find_column(choice.batch_column);
  const LabelJoin join = join_labels(sheet, columns, names);
  opened.notes.push_back(std::format("Labels from “{}”: {}",
                                     columns.label >= 0 ? sheet.columns[columns.label] : "no column",
                                     join.describe()));
  opened.notes.push_back(
      sheet.note.empty() ? std::format("The cells' names were taken from “{}”.", sheet.columns[columns.name])
                         : sheet.note);
  // The sheet takes the place of a project's own labels.
  opened.study.clear_labels();
  opened.study.set_labels(join.labels);
}

}  // namespace

bool StudyInputs::is_project() const {
  return paths.size() == 1 && lower_case(paths.front()).ends_with(project_suffix);
}

OpenedStudy open_study(const StudyInputs& inputs, const Job& job) {
  OpenedStudy opened =
      inputs.is_project() ? open_project(inputs.paths.front(), job) : open_files(inputs, job);
  if (!inputs.sheet.file.empty()) join_sheet(inputs.sheet, opened);
  return opened;
}

}  // namespace hiclens
