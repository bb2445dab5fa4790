#include <format>
#include <iostream>

#include "session.hpp"
#include "study/cells/survey.hpp"

namespace hiclens::cli {
namespace {

/// Whole numbers are printed without a decimal point.
Json number(double value) {
  return value == std::floor(value) && value < 0x1p53 ? Json(std::llround(value)) : Json(value);
}

template <typename Value>
Json or_null(const Value& value, bool known) {
  return known ? Json(value) : Json();
}

void print_json(const Session& session, const Survey& survey, const ContactSummary& total,
                const ImportReport& report) {
  const SourceInfo& first = survey.cells.front().info;
  const auto& prediction = first.prediction ? first.prediction : first.bare_prediction;
  Json json{{"cells", survey.cells.size()},
            {"contacts", number(total.contacts)},
            {"resolution", first.resolutions.empty() ? Json() : Json(first.resolutions.front())},
            {"resolutions", first.resolutions},
            {"format", first.format},
            {"layout", first.report.layout},
            {"genome", or_null(first.genome->name(), !first.genome->name().empty())},
            {"chromosomes", first.genome->size()},
            {"cis", number(total.cis)},
            {"rows", or_null(number(report.rows.value_or(0)), report.rows.has_value())},
            {"count_sum", or_null(number(report.count_sum.value_or(0)), report.count_sum.has_value())},
            {"dropped", Json::object()},
            {"notes", report.notes},
            {"predicted", prediction.has_value()},
            {"method", prediction ? Json(prediction->method) : Json()},
            {"failed", survey.problems.size()}};
  for (const auto& [reason, count] : report.dropped) json["dropped"][reason] = number(count);
  for (const SurveyedCell& cell : survey.cells) {
    Json& row = json["per_cell"].emplace_back(Json{{"name", cell.entry.name},
                                                   {"contacts", number(cell.summary.contacts)},
                                                   {"cis", number(cell.summary.cis)}});
    if (const auto label = session.labels().find(cell.entry.name); label != session.labels().end()) {
      row["label"] = label->second.label;
      row["batch"] = label->second.batch;
      for (const auto& [heading, text] : label->second.others) row["sheet"][heading] = text;
    }
  }
  std::cout << json_text(json, 2) << '\n';
}

void print_text(const Survey& survey, const ContactSummary& total, const ImportReport& report) {
  const SourceInfo& first = survey.cells.front().info;
  const auto line = [](std::string_view name, const std::string& text) {
    std::cout << std::format("{:<12}{}\n", name, text);
  };
  line("Cells", format_count(survey.cells.size()));
  line("Format", first.report.layout);
  line("Assembly", describe_genome(*first.genome));
  line("Resolution", describe_resolutions(first));
  line("Contacts",
       std::format("{} ({:.1f}% cis)", format_count(total.contacts), 100 * total.share(total.cis)));
  if (first.prediction)
    line("Values",
         std::format("predicted by {}; the contacts above are its raw counts", first.prediction->method));
  if (first.bare_prediction)
    line("Values",
         std::format("predicted by {}; the raw counts have been lost", first.bare_prediction->method));
  for (const std::string& note : report.describe()) std::cout << note << '\n';
}

}  // namespace

void add_info(CLI::App& app, Session& session) {
  const auto table = std::make_shared<std::filesystem::path>();
  CLI::App& command = session.add_command(
      app, "info", "Say what the inputs hold, and what reading them drops", [&session, table] {
        session.protect(*table);
        const Survey survey = survey_cells(session.cells(), session.job("Reading"), session.choice.region);
        if (survey.cells.empty()) survey.problems.front().rethrow();
        session.report(survey.problems);
        session.offer_label_sheet();
        session.say("");
        ContactSummary total;
        ImportReport report;
        for (const SurveyedCell& cell : survey.cells) {
          total.add(cell.summary);
          report.add(cell.info.report);
        }
        if (!table->empty()) write_cell_table(*table, survey.cells, session.labels());
        if (session.json) {
          print_json(session, survey, total, report);
        } else {
          print_text(survey, total, report);
        }
      });
  command.add_option("-o,--output", *table, "Also write a table (.tsv) with a row for each cell");
}

}  // namespace hiclens::cli
