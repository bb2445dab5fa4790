#include "tasks/import_preview.hpp"

#include <format>

#include "io/text/text_stream.hpp"

namespace hiclens {
namespace {

constexpr std::size_t sample_cells = 4;

std::string first_lines_of(const std::filesystem::path& file) {
  constexpr std::size_t lines_shown = 5;
  constexpr std::size_t widest = 160;
  std::string text;
  try {
    const TextBlock block = TextStream(file).next(1 << 14);
    std::size_t shown = 0;
    for (Lines lines(block.text); shown < lines_shown && lines.next();) {
      if (lines.line().starts_with("#chrom")) continue;
      text.append(shown++ > 0 ? "\n" : "").append(lines.line().substr(0, widest));
    }
  } catch (const UserError&) {
    return {};  // not text
  }
  return text;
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
  std::string text =
      std::format("Layout: {}.\nAssembly: {}.\n", first.report.layout, describe_genome(*first.genome));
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
  ImportPreview preview{find_cells(inputs, options, job.part(0, 0.3))};
  const std::vector<CellEntry>& cells = preview.catalog.cells;
  const auto first_few = std::span(cells).first(std::min(sample_cells, cells.size()));
  preview.sample = survey_cells({first_few.begin(), first_few.end()}, job.part(0.3, 1));
  if (const ImportProblem* fault = preview.first_fault();
      fault != nullptr && (fault->question || cells.empty())) {
    preview.first_lines = first_lines_of(fault->file);
  } else if (!cells.empty()) {
    preview.first_lines = first_lines_of(cells.front().file());
  }
  return preview;
}

Survey finish_import(const ImportPreview& preview, const Job& job) {
  const auto rest =
      std::span(preview.catalog.cells).subspan(std::min(sample_cells, preview.catalog.cells.size()));
  Survey survey = survey_cells({rest.begin(), rest.end()}, job);
  survey.cells.insert(survey.cells.begin(), preview.sample.cells.begin(), preview.sample.cells.end());
  for (const auto* problems : {&preview.sample.problems, &preview.catalog.problems}) {
    survey.problems.insert(survey.problems.begin(), problems->begin(), problems->end());
  }
  return survey;
}

}  // namespace hiclens
