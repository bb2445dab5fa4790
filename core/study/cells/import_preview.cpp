#include "study/cells/import_preview.hpp"

#include <format>

#include "io/cells/barcodes.hpp"
#include "io/text/layout_detection.hpp"

namespace hiclens {
namespace {

constexpr std::size_t sample_cells = 4;

TableLayout table_in(const std::filesystem::path& file, const ImportOptions& options, const Job& job) {
  for (const bool is_guess : {false, true}) {
    try {
      return is_guess ? guess_layout(file, options) : detect_layout(file, options, job);
    } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): the catalog has the problem
    }
  }
  return {};
}

/// Which files make up the first cell; empty if it is one file.
std::string describe_files(const Catalog& catalog) {
  const CellEntry& first = catalog.cells.front();
  if (first.files.size() < 2) return {};
  std::vector<std::string> names;
  names.reserve(first.files.size());
  for (const std::filesystem::path& file : first.files)
    names.push_back((file.parent_path().filename() / file.filename()).string());
  return std::format("Cell {} is made of {}: {}.\n", first.name, counted(names.size(), "file"),
                     listed(names, 3));
}

}  // namespace

const ImportProblem* ImportPreview::first_fault() const {
  const ImportProblem* first = nullptr;
  for (const auto* problems : {&sample.problems, &catalog.problems}) {
    for (const ImportProblem& problem : *problems) {
      if (problem.question) return &problem;
      if (first == nullptr && !problem.is_other_file) first = &problem;
    }
  }
  return first;
}

bool ImportPreview::needs_review() const {
  const ImportProblem* fault = first_fault();
  return (fault != nullptr && fault->question) ||
         std::ranges::any_of(sample.cells,
                             [](const SurveyedCell& cell) { return cell.info.report.rows.has_value(); });
}

std::string ImportPreview::describe() const {
  if (sample.cells.empty()) return {};
  const SourceInfo& first = sample.cells.front().info;
  std::string text = std::format("{}: {}.\n", counted(catalog.cells.size(), "cell"),
                                 listed(names_of(catalog.cells), sample_cells));
  text += describe_files(catalog);
  for (const std::string& note : catalog.notes) text += note + "\n";
  text += std::format("Layout: {}.\nAssembly: {}.\n", first.report.layout, describe_genome(*first.genome));
  if (catalog.cells.size() > sample.cells.size()) {
    text += std::format("Of {} of the {}: ", sample.cells.size(), counted(catalog.cells.size(), "cell"));
  }
  return text + describe_import(sample);
}

std::string describe_import(const Survey& survey) {
  ImportReport report;
  double kept = 0;
  for (const SurveyedCell& cell : survey.cells) {
    report.add(cell.info.report);
    kept += cell.summary.contacts;
  }
  std::string text = std::format("{} kept.", counted(kept, "contact"));
  for (const std::string& line : report.describe()) text += "\n" + line;
  return text;
}

ImportPreview preview_import(const std::vector<std::string>& inputs, const ImportOptions& options,
                             const Job& job) {
  ImportPreview preview{.everything =
                            std::make_shared<Catalog>(find_all_barcodes(inputs, options, job.part(0, 0.9)))};
  preview = preview_barcodes(std::move(preview), options.barcodes, job.part(0.9, 1));
  const std::vector<CellEntry>& cells = preview.everything->cells;
  const ImportProblem* fault = preview.first_fault();
  if (fault != nullptr && (fault->question || cells.empty())) {
    preview.table = table_in(fault->file, options, job.quiet());
  } else if (!cells.empty()) {
    preview.table = table_in(cells.front().file(), options, job.quiet());
  }
  return preview;
}

ImportPreview preview_barcodes(ImportPreview preview, const BarcodeChoice& choice, const Job& job) {
  try {
    preview.catalog = choose_barcodes(*preview.everything, choice);
  } catch (const UserError& error) {
    // Another choice answers it.
    preview.catalog = {
        .problems = {{.message = error.what(), .question = Question(Question::Topic::cells, error.what())}},
        .library = preview.everything->library};
  }
  const std::vector<CellEntry>& cells = preview.catalog.cells;
  const auto first_few = std::span(cells).first(std::min(sample_cells, cells.size()));
  preview.sample = survey_cells({first_few.begin(), first_few.end()}, job);
  return preview;
}

FinishedImport finish_import(const ImportPreview& preview, const Job& job) {
  const Catalog& catalog = preview.catalog;
  const auto rest = std::span(catalog.cells).subspan(std::min(sample_cells, catalog.cells.size()));
  Survey survey = survey_cells({rest.begin(), rest.end()}, job);
  survey.cells.insert(survey.cells.begin(), preview.sample.cells.begin(), preview.sample.cells.end());
  for (const auto* problems : {&preview.sample.problems, &catalog.problems})
    survey.problems.insert(survey.problems.begin(), problems->begin(), problems->end());
  return {.survey = std::move(survey),
          .options = catalog.options,
          .notes = catalog.notes,
          .label_sheet = find_label_sheet(catalog.possible_sheets(), names_of(catalog.cells))};
}

}  // namespace hiclens
