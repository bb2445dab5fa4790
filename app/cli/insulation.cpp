#include <format>
#include <iostream>

#include "base/files.hpp"
#include "session.hpp"
#include "tasks/insulation_table.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  Bp window = 0;
  std::optional<double> least_strength;
  std::filesystem::path model;
};

void run(Session& session, const Options& options) {
  const CellEntry cell = session.one_cell("insulation");
  require_not_inputs({session.output}, {options.model});
  const Job job = session.job("Insulation");
  const SourcePtr source = cell.load(job.part(0, 0.1));
  const TracedMap subject = traced_stored(*source, session.choice.resolution_of(*source), options.model,
                                          session.hardware, job.part(0.1, 0.2));
  const std::size_t boundaries =
      write_insulation(session.output, subject, options.window, session.choice.region,
                       {options.least_strength, session.seed}, job.part(0.2, 1));
  for (const std::string& line : source->info().report.describe()) session.say(line);
  session.say(std::format("Wrote {}. Boundaries: {}.", session.output.string(), boundaries));
  session.print({{"output", session.output}, {"boundaries", boundaries}});
}

}  // namespace

void add_insulation(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = session.add_command(app, "insulation", "Score insulation and call domain boundaries",
                                          [&session, options] { run(session, *options); });
  session.add_output(command, "A table (.tsv) with cooltools' column names");
  add_size(command, "--window", options->window,
           "The diamond's side: a multiple of the resolution, often ten bins")
      ->required();
  command.add_option("--threshold", options->least_strength,
                     "Call every minimum of this strength, in place of the test against a shuffled cell");
  command.add_option("--model", options->model, "The model that enhanced the input, if not the shipped one");
}

}  // namespace hiclens::cli
