#include "jobs/info/info.hpp"

#include <format>
#include <numeric>

namespace hiclens {
namespace {

/// Whole numbers are printed without a decimal point.
Json plain_number(double value) {
  return value == std::floor(value) && value < 0x1p53 ? Json(std::llround(value)) : Json(value);
}

Json plain_number(const std::optional<double>& value) { return value ? plain_number(*value) : Json(); }

/// Each answer that `describe` gives for the cells, with how many give it.
using Answers = std::map<std::string, std::size_t>;

Answers answers_of(const Survey& survey, const std::function<std::string(const SourceInfo&)>& describe) {
  Answers answers;
  for (const SurveyedCell& cell : survey.cells) ++answers[describe(cell.info)];
  return answers;
}

std::string describe_answers(const Answers& answers) {
  constexpr std::size_t most_shown = 4;
  if (answers.size() == 1) return answers.begin()->first;
  std::string text = std::format("{} different ones:", answers.size());
  for (const auto& [answer, cells] : answers | std::views::take(most_shown))
    text += std::format(" {} ({});", answer, counted(cells, "cell"));
  text.pop_back();
  return answers.size() > most_shown ? text + "; …" : text;
}

std::string describe_values(const SourceInfo& cell) {
  if (cell.prediction)
    return std::format("predicted by {}; the contacts above are its raw counts", cell.prediction->method);
  if (cell.bare_prediction)
    return std::format("predicted by {}; the raw counts have been lost", cell.bare_prediction->method);
  return "raw counts";
}

/// The finest that all cells can give; null if all have exact positions.
Json common_resolution(const Survey& survey) {
  Bp common = 0;
  for (const SurveyedCell& cell : survey.cells) {
    if (!cell.info.resolutions.empty() && common <= max_chromosome_length)
      common = std::lcm(std::max<Bp>(common, 1), cell.info.resolutions.front());
  }
  return common > 0 ? Json(common) : Json();
}

Json name_or_null(const Genome& genome) { return genome.name().empty() ? Json() : Json(genome.name()); }

Json cell_json(const SurveyedCell& cell, const std::map<std::string, CellLabel>& labels) {
  Json row{{"name", cell.entry.name},
           {"contacts", plain_number(cell.summary.contacts)},
           {"cis", plain_number(cell.summary.cis)},
           {"genome", name_or_null(*cell.info.genome)},
           {"resolutions", cell.info.resolutions}};
  if (const auto label = labels.find(cell.entry.name); label != labels.end()) {
    row["label"] = label->second.label;
    row["batch"] = label->second.batch;
    for (const auto& [heading, text] : label->second.others) row["sheet"][heading] = text;
  }
  return row;
}

Json survey_json(const Survey& survey, const ContactSummary& total, const ImportReport& report) {
  const SourceInfo& first = survey.cells.front().info;
  const auto& prediction = first.prediction ? first.prediction : first.bare_prediction;
  const bool has_one_assembly =
      answers_of(survey, [](const SourceInfo& cell) { return cell.genome->name(); }).size() == 1;
  const bool has_one_binning = answers_of(survey, describe_resolutions).size() == 1;
  Json json{
      {"cells", survey.cells.size()},
      {"contacts", plain_number(total.contacts)},
      {"resolution", common_resolution(survey)},
      {"resolutions", has_one_binning ? Json(first.resolutions) : Json::array({common_resolution(survey)})},
      {"format", first.format},
      {"layout", first.report.layout},
      {"genome", has_one_assembly ? name_or_null(*first.genome) : Json()},
      {"mixed_assemblies", !has_one_assembly},
      {"mixed_resolutions", !has_one_binning},
      {"chromosomes", first.genome->size()},
      {"cis", plain_number(total.cis)},
      {"rows", plain_number(report.rows)},
      {"count_sum", plain_number(report.count_sum)},
      {"dropped", Json::object()},
      {"notes", report.notes},
      {"predicted", prediction.has_value()},
      {"method", prediction ? Json(prediction->method) : Json()},
      {"failed", survey.problems.size()}};
  for (const auto& [reason, count] : report.dropped) json["dropped"][reason] = plain_number(count);
  return json;
}

std::string survey_text(const Survey& survey, const ContactSummary& total, const ImportReport& report) {
  std::string text;
  const auto line = [&](std::string_view name, const std::string& value) {
    text += std::format("{:<12}{}\n", name, value);
  };
  line("Cells", format_count(survey.cells.size()));
  line("Format",
       describe_answers(answers_of(survey, [](const SourceInfo& cell) { return cell.report.layout; })));
  line("Assembly", describe_answers(answers_of(
                       survey, [](const SourceInfo& cell) { return describe_genome(*cell.genome); })));
  line("Resolution", describe_answers(answers_of(survey, describe_resolutions)));
  line("Contacts",
       std::format("{} ({:.1f}% cis)", format_count(total.contacts), 100 * total.share(total.cis)));
  if (std::ranges::any_of(survey.cells, [](const SurveyedCell& cell) {
        return cell.info.prediction || cell.info.bare_prediction;
      }))
    line("Values", describe_answers(answers_of(survey, describe_values)));
  for (const std::string& note : report.describe()) text += note + '\n';
  return text;
}

Survey survey_of(const std::vector<CellEntry>& cells, const std::string& region, Run& run) {
  Survey known;
  for (const CellEntry& entry : cells) {
    const SubjectPtr cell = run.study().subject(entry.name);
    if (!cell->is_read() || !region.empty()) return survey_cells(cells, run.stage("Reading"), region);
    known.cells.push_back({cell->entry, cell->info, cell->summary});
  }
  return known;
}

}  // namespace

void Info::declare(FieldList& fields) {
  fields.output("output", output, "Also write a table (.tsv) with a row for each cell");
  // A table too short to show its bin size takes the resolution for it.
  declare_common(fields, {.labels = true, .resolution = fields.facts.has_tables});
}

Report Info::run(Run& run) const {
  const Survey survey = survey_of(run.cells(Run::Take::every_map), choice.region, run);
  if (survey.cells.empty()) survey.problems.front().rethrow();
  run.report(survey.problems);
  run.offer_label_sheet();
  ContactSummary total;
  ImportReport dropped;
  for (const SurveyedCell& cell : survey.cells) {
    total.add(cell.summary);
    dropped.add(cell.info.report);
  }
  const auto& labels = run.study().project().labels;
  Report report{.text = survey_text(survey, total, dropped), .json = survey_json(survey, total, dropped)};
  Json& rows = report.json["per_cell"];
  for (const SurveyedCell& cell : survey.cells) rows.push_back(cell_json(cell, labels));
  if (output.empty()) return report;
  write_cell_table(output, survey.cells, labels);
  report.outcome = std::format("Wrote {}.", output.string());
  return report;
}

}  // namespace hiclens
