#include "study/cells/survey.hpp"

#include <cmath>
#include <format>

#include "base/files.hpp"
#include "io/text/numbers.hpp"
#include "io/text/table_writer.hpp"

namespace hiclens {

Survey survey_cells(const std::vector<CellEntry>& cells, const Job& job, const std::string& region) {
  std::vector<std::optional<SurveyedCell>> read(cells.size());
  std::vector<std::optional<ImportProblem>> problems(cells.size());
  job.for_each_part(cells.size(), [&](std::size_t at, const Job& part) {
    try {
      const SourcePtr source = cells[at].load(part.part(0, 0.5));
      const auto only =
          region.empty() ? std::nullopt : std::optional(parse_region(*source->info().genome, region));
      read[at] = {cells[at], source->info(), summarise(*source, only, part.part(0.5, 1))};
    } catch (const UserError& error) {
      problems[at] = ImportProblem::caught(cells[at].file(), error);
    }
  });
  Survey survey;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (const auto& problem = problems[at]) survey.problems.push_back(*problem);
    if (auto& cell = read[at]) survey.cells.push_back(std::move(*cell));
  }
  return survey;
}

std::string describe_genome(const Genome& genome) {
  return std::format("{}, {}", genome.name().empty() ? "unnamed" : genome.name(),
                     counted(genome.size(), "chromosome"));
}

std::string describe_resolutions(const SourceInfo& source) {
  std::vector<std::string> sizes;
  std::ranges::transform(source.resolutions, std::back_inserter(sizes), format_bp);
  return sizes.empty() ? "exact positions" : listed(sizes);
}

void write_cell_table(const std::filesystem::path& file, const std::vector<SurveyedCell>& cells,
                      const std::map<std::string, CellLabel>& labels) {
  std::string text =
      "cell\tlabel\tbatch\tcontacts\tcis_share\tshort_range_share\tlong_range_share\tdropped\tmitotic_band_"
      "share";
  const std::vector<OtherColumn> others = other_columns(labels);
  for (const OtherColumn& column : others) text += "\t" + table_field(column.heading);
  text += "\n";
  for (const SurveyedCell& cell : cells) {
    const auto found = labels.find(cell.entry.name);
    const CellLabel label = found != labels.end() ? found->second : CellLabel();
    const ContactSummary& summary = cell.summary;
    text += std::format(
        "{}\t{}\t{}\t{:.0f}\t{:.4f}\t{:.4f}\t{:.4f}\t{:.0f}\t{:.4f}", table_field(cell.entry.name),
        table_field(label.label), table_field(label.batch), summary.contacts, summary.share(summary.cis),
        summary.share(summary.cis - summary.cis_long_range), summary.share(summary.cis_long_range),
        cell.info.report.dropped_total(), summary.share(summary.mitotic));
    for (const OtherColumn& column : others) {
      const std::string value = label.other(column.heading);
      text += "\t" + (column.holds_numbers ? table_number(parse_value(value).value_or(std::nan("")))
                                           : table_field(value));
    }
    text += "\n";
  }
  write_file(file, text);
}

}  // namespace hiclens
