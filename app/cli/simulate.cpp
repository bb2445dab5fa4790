#include <format>

#include "base/files.hpp"
#include "io/structures/structure_files.hpp"
#include "jobs/batch/map_writer.hpp"
#include "jobs/simulate/simulation.hpp"
#include "session.hpp"

namespace hiclens::cli {
namespace {

namespace fs = std::filesystem;

enum class Model : std::uint8_t { polymer, helix, coordinates };

struct Options {
  Model model = Model::polymer;
  std::optional<int> cells;
  int types = 3;
  int contacts = 0;
  int ploidy = 1;
  int loci = 61;
  std::optional<double> intercept;
  std::optional<double> covariates;
  fs::path truth;
  fs::path bulk;
  fs::path sheet;
};

Simulation poisson_simulation(Session& session, const Options& options, int cells) {
  const bool is_helix = options.model == Model::helix;
  if (is_helix && options.types > 3) throw UserError("The helix has three types.");
  if (!is_helix && session.inputs.empty())
    throw UserError("--model coordinates needs a file of x, y and z for each type, as INPUT.");
  std::vector<PoissonType> types;
  for (int at = 0; at < (is_helix ? options.types : std::ssize(session.inputs)); ++at) {
    PoissonType& type = types.emplace_back(
        is_helix ? helix_type(at, options.loci)
                 : k562_type(at % 3, read_coordinates(session.inputs[at], session.job("Reading"))));
    type.intercept = options.intercept.value_or(type.intercept);
    type.covariates = options.covariates.value_or(type.covariates);
    type.depth = options.contacts;
  }
  return simulate_poisson(types, cells, is_helix ? 350 : 220, session.seed);
}

void write_structures(const fs::path& folder, const Simulation& simulation, const Job& job) {
  if (std::error_code error; !fs::create_directory(folder, error) && error) refuse_write(folder, error);
  job.for_each(simulation.cells.size(), [&](std::size_t at) {
    write_structure(folder / (simulation.cells[at].name + ".3dg"), {{simulation.structure(at, job)}});
  });
}

void run(Session& session, const Options& options) {
  const bool is_polymer = options.model == Model::polymer;
  if (options.model != Model::coordinates && !session.inputs.empty())
    throw UserError("Only --model coordinates takes an INPUT.");
  if (is_polymer && !options.bulk.empty())
    throw UserError("--bulk is for the helix and coordinates. Pool polymer cells with “convert --pool”.");
  const bool as_pairs = lower_case(session.output.extension().string()) == ".pairs";
  if (as_pairs && (!is_polymer || options.cells.value_or(1) != 1))
    throw UserError("A .pairs file holds one cell of the polymer model.");
  if (options.ploidy == 2 && !as_pairs)
    session.say("Maps merge the two homologues; only a .pairs file keeps them apart.");
  require_not_inputs({session.output, options.truth, options.bulk, options.sheet},
                     {session.inputs.begin(), session.inputs.end()});
  const bool holds_one = as_pairs || (output_kind(session.output) != OutputKind::scool &&
                                      output_kind(session.output) != OutputKind::folder);
  const int cells = options.cells.value_or(holds_one ? 1 : 30);
  FoldedCellsPlan plan{.types = options.types, .ploidy = options.ploidy, .seed = session.seed};
  plan.contacts = options.contacts > 0 ? options.contacts : plan.ploidy * plan.contacts;
  const Simulation simulation =
      is_polymer ? simulate_folded(plan, cells) : poisson_simulation(session, options, cells);
  std::vector<Batch> others;
  if (!options.truth.empty() && !is_polymer)
    others.push_back(conversion(simulation.truth, options.truth, session.choice));
  if (!options.bulk.empty()) others.push_back(conversion({*simulation.bulk}, options.bulk, session.choice));
  for (const Batch& batch : others) session.check_second_output(batch);
  if (as_pairs) {
    write_pairs(session.output, *simulation.cells.front().load(session.job("Simulating")));
    session.say(std::format("Wrote {}.", session.output.string()));
    session.print({{"output", session.output}, {"cells", 1}});
  } else {
    session.run(conversion(simulation.cells, session.output, session.choice));
  }
  for (const Batch& batch : others) session.run_second(batch);
  if (!options.truth.empty() && is_polymer)
    write_structures(options.truth, simulation, session.job("Writing structures"));
  if (!options.sheet.empty()) write_label_sheet(options.sheet, simulation);
}

}  // namespace

void add_simulate(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = session.add_command(app, "simulate", "Make cells whose truth is known",
                                          [&session, options] { run(session, *options); });
  command.get_option("INPUT")->required(false)->description(
      "For --model coordinates: a file of x, y and z for each type");
  for (const char* name : {"--cells", "--name-column", "--label-column", "--batch-column", "--labels"})
    command.remove_option(command.get_option(name));
  session.add_output(command, "An .scool or a folder; for one cell also a .cool, .tsv or .pairs file");
  add_choice(command, "--model", options->model,
             {{"polymer", Model::polymer}, {"helix", Model::helix}, {"coordinates", Model::coordinates}},
             "Folded chromosomes with domains (the default), or the article's Poisson model on a helix or on "
             "given coordinates");
  command.add_option("--cells", options->cells, "How many cells, of all types together (30)")
      ->check(CLI::Range(1, static_cast<int>(max_cells)));
  command.add_option("--types", options->types, "How many types of cell")
      ->check(CLI::Range(1, 26))
      ->capture_default_str();
  command
      .add_option("--contacts", options->contacts,
                  "Each cell's contacts; by default 15,000 a copy, or the article's")
      ->check(CLI::Range(1, 10'000'000));
  command.add_option("--ploidy", options->ploidy, "Polymer: with 2, half of the ends are phased")
      ->check(CLI::Range(1, 2));
  command.add_option("--loci", options->loci, "Helix: its loci")
      ->check(CLI::Range(3, static_cast<int>(PoissonType::most_loci)))
      ->capture_default_str();
  command
      .add_option("--intercept", options->intercept,
                  "The log of the mean at distance 1; by default the article's for each type")
      ->check(CLI::Range(-15.0, 15.0));
  command
      .add_option("--covariates", options->covariates,
                  "The power of the covariates; by default the article's")
      ->check(CLI::Range(0.0, 3.0));
  command.add_option("--truth", options->truth,
                     "Also write the true means as maps or, for polymer, a folder of the true structures");
  command.add_option("--bulk", options->bulk, "Also write a bulk map of further cells");
  command.add_option("--labels", options->sheet, "Also write the cells' types as a sheet (.tsv)");
}

}  // namespace hiclens::cli
