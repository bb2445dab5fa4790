#pragma once

#include "analysis/contact_summary.hpp"
#include "io/cells/catalog.hpp"
#include "io/sheets/label_sheet.hpp"

namespace hiclens {

/// What is kept of a cell once it has been read and let go.
struct SurveyedCell {
  CellEntry entry;
  SourceInfo info;
  ContactSummary summary;
};

struct Survey {
  std::vector<SurveyedCell> cells;
  std::vector<ImportProblem> problems;
};

/// Reads each cell once. A bad one does not stop the others. With a `region`, only contacts inside
/// it are counted.
[[nodiscard]] Survey survey_cells(const std::vector<CellEntry>& cells, const Job& job,
                                  const std::string& region = "");

/// "mm10, 22 chromosomes".
[[nodiscard]] std::string describe_genome(const Genome& genome);
/// "10 kb, 20 kb", or "exact positions".
[[nodiscard]] std::string describe_resolutions(const SourceInfo& source);

/// A TSV with a row for each cell.
void write_cell_table(const std::filesystem::path& file, const std::vector<SurveyedCell>& cells,
                      const std::map<std::string, CellLabel>& labels);

}  // namespace hiclens
