#include <format>
#include <future>
#include <iostream>

#include "base/files.hpp"
#include "methods/neural/backend.hpp"
#include "session.hpp"
#include "study/tracks/insulation_table.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  Bp window = 0;
  std::optional<double> least_strength;
  std::filesystem::path model;
  bool uncorrected = false;
};

void run(Session& session, const Options& options) {
  const CellEntry cell = session.one_cell("insulation");
  require_not_inputs({session.output}, {options.model});
  const Job job = session.job("Insulation");
  const SourcePtr source = cell.load(job.part(0, 0.1));
  // The null of a network's prediction needs LibTorch, which takes longer to load than the map to read.
  const auto& prediction = source->info().prediction;
  std::future<void> loading;
  if (prediction && find_method(prediction->method).learned && !options.least_strength)
    loading = std::async(std::launch::async, [] { std::ignore = neural_backend(); });
  const TracedMap plain = traced_stored(*source, session.choice.resolution_of(*source), options.model,
                                        session.hardware, job.part(0.1, 0.2));
  const TracedMap subject = options.uncorrected ? plain : corrected(plain);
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
  CLI::App& command = session.add_command(app, "insulation", "Score insulation and call TAD boundaries",
                                          [&session, options] { run(session, *options); });
  session.add_output(command, "A table (.tsv) with cooltools' column names");
  add_size(command, "--window", options->window,
           "The diamond's side: a multiple of the resolution, often ten bins")
      ->required();
  command.add_option("--threshold", options->least_strength,
                     "Call every minimum of this strength, in place of the test against a shuffled cell");
  command.add_flag("--uncorrected", options->uncorrected,
                   "Score the counts as they are, without correcting for coverage");
  command.add_option("--model", options->model, "The model that enhanced the input, if not the shipped one");
}

}  // namespace hiclens::cli
