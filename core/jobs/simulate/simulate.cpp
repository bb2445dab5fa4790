#include "jobs/simulate/simulate.hpp"

#include <format>

#include "io/structures/structure_files.hpp"
#include "jobs/batch/batch.hpp"
#include "jobs/batch/map_writer.hpp"
#include "jobs/simulate/simulation.hpp"

namespace hiclens {
namespace {

constexpr int usual_cells = 30;
/// Of each type, as Han, Xie and Lin have it.
constexpr int helix_bulk_cells = 350;
constexpr int k562_bulk_cells = 220;
constexpr int published_types = 3;

Simulation poisson_simulation(const Simulate& job, int cells, const Run& run) {
  const bool is_helix = job.model == Simulate::Model::helix;
  const std::vector<std::string>& files = job.inputs.paths;
  if (is_helix && job.types > published_types) throw UserError("The helix has three types.");
  if (!is_helix && files.empty())
    throw UserError("--model coordinates needs a file of x, y and z for each type, as INPUT.");
  std::vector<PoissonType> types;
  for (int at = 0; at < (is_helix ? job.types : std::ssize(files)); ++at) {
    PoissonType type =
        is_helix ? helix_type(at, job.loci)
                 : k562_type(at % published_types, read_coordinates(files[at], run.stage("Reading")));
    type.intercept = job.intercept.value_or(type.intercept);
    type.covariates = job.covariates.value_or(type.covariates);
    type.depth = job.contacts.value_or(0);
    types.push_back(std::move(type));
  }
  return simulate_poisson(types, cells, is_helix ? helix_bulk_cells : k562_bulk_cells, job.seed);
}

Simulation polymer_simulation(const Simulate& job, int cells) {
  FoldedCellsPlan plan{.types = job.types, .ploidy = job.ploidy, .seed = job.seed};
  plan.contacts = job.contacts.value_or(plan.ploidy * plan.contacts);
  return simulate_folded(plan, cells);
}

void write_true_structures(const std::filesystem::path& folder, const Simulation& simulation,
                           const Job& job) {
  if (std::error_code error; !std::filesystem::create_directory(folder, error) && error)
    refuse_write(folder, error);
  job.for_each(simulation.cells.size(), [&](std::size_t at) {
    write_structure(folder / (simulation.cells[at].name + ".3dg"), {{simulation.structure(at, job)}});
  });
}

bool is_pairs_file(const std::filesystem::path& file) {
  return lower_case(file.extension().string()) == ".pairs";
}

}  // namespace

void Simulate::declare(FieldList& fields) {
  const bool is_polymer = model == Model::polymer;
  const bool writes_maps = !is_pairs_file(output);
  constexpr const char* to_poisson = "to the models helix and coordinates";
  const std::map<std::string, Model> models{
      {"polymer", Model::polymer}, {"helix", Model::helix}, {"coordinates", Model::coordinates}};
  fields.input(std::string(Field::positional_name), inputs.paths, "A file of x, y and z for each type")
      .applies(model == Model::coordinates, "with --model coordinates");
  fields.output("output", output, "An .scool or a folder; for one cell also a .cool, .tsv or .pairs file")
      .or_folder()
      .required();
  fields.choice("model", model, models,
                "Folded chromosomes with TADs, or the Poisson model of Han, Xie and Lin on a helix or on "
                "given coordinates");
  fields.add("cells", count, std::format("How many cells, of all types together; by default {}", usual_cells))
      .within(1, max_cells)
      .selecting();
  fields.add("types", types, "How many types of cell")
      .within(1, 26)
      .applies(model != Model::coordinates, "to the models polymer and helix");
  fields
      .add("contacts", contacts,
           std::format("Each cell's contacts; by default {} a copy, or as published",
                       format_count(FoldedCellsPlan().contacts)))
      .within(1, 1e7);
  fields.add("ploidy", ploidy, "With 2, half of the ends are phased")
      .within(1, 2)
      .applies(is_polymer, "to the model polymer");
  fields.add("loci", loci, "The loci of the helix")
      .within(3, PoissonType::most_loci)
      .applies(model == Model::helix, "to the model helix");
  fields
      .add("intercept", intercept, "The log of the mean at distance 1; by default as published for each type")
      .within(-15, 15)
      .applies(!is_polymer, to_poisson);
  fields.add("covariates", covariates, "The power of the covariates; by default as published")
      .within(0, 3)
      .applies(!is_polymer, to_poisson);
  fields
      .output("truth", truth,
              "Also write the true means as maps or, for polymer, a folder of the true structures")
      .or_folder();
  fields.output("bulk", bulk, "Also write a bulk map of further cells")
      .or_folder()
      .applies(!is_polymer, std::string(to_poisson) + ". Pool polymer cells with “convert --pool”");
  fields.output("labels", sheet, "Also write the cells' types as a sheet (.tsv)");
  declare_settings(fields, {.resolution = writes_maps, .region = writes_maps, .seed = true});
}

Report Simulate::run(Run& run) const {
  for (const std::string& note : run.job().fields().check()) run.say(note);
  const bool is_polymer = model == Model::polymer;
  const bool as_pairs = is_pairs_file(output);
  if (as_pairs && (!is_polymer || count.value_or(1) != 1))
    throw UserError("A .pairs file holds one cell of the polymer model.");
  if (ploidy == 2 && !as_pairs)
    run.say("Maps merge the two homologues; only a .pairs file keeps them apart.");
  const bool holds_many =
      !as_pairs && (output_kind(output) == OutputKind::scool || output_kind(output) == OutputKind::folder);
  const int made = count.value_or(holds_many ? usual_cells : 1);
  const Simulation simulation =
      is_polymer ? polymer_simulation(*this, made) : poisson_simulation(*this, made, run);
  std::map<std::string, Batch> others;
  if (!truth.empty() && !is_polymer) others["truth"] = conversion(simulation.truth, truth, choice);
  if (!bulk.empty()) others["bulk"] = conversion({simulation.bulk.value()}, bulk, choice);
  for (const auto& [field, batch] : others) check_output(batch);

  Report report{.outcome = std::format("Wrote {}.", output.string()),
                .json = {{"output", output}, {"cells", 1}}};
  if (as_pairs) {
    write_pairs(output, *simulation.cells.front().load(run.stage("Simulating")));
  } else {
    report = run_batch(conversion(simulation.cells, output, choice), "output", run);
  }
  for (const auto& [field, batch] : others) report.outcome += "\n" + run_batch(batch, field, run).outcome;
  if (!truth.empty() && is_polymer) write_true_structures(truth, simulation, run.stage("Writing structures"));
  if (!sheet.empty()) write_label_sheet(sheet, simulation);
  return report;
}

}  // namespace hiclens
