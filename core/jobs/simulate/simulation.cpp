#include "jobs/simulate/simulation.hpp"

#include <format>

#include "base/files.hpp"
#include "contacts/pooling.hpp"
#include "jobs/batch/batch.hpp"

namespace hiclens {
namespace {

constexpr int example_cells = 60;
constexpr Bp example_resolution = 20'000;

/// Adds the cell to the labels, and returns an entry that lacks only its loader.
CellEntry named_cell(Simulation& simulation, int number, int types, const std::string& settings) {
  const char type = static_cast<char>('A' + (number % types));
  const std::string name = std::format("simulated_{}_{:02}", type, (number / types) + 1);
  simulation.labels[name] = {std::format("Type {}", type)};
  return {.name = name, .files = {{}}, .settings = settings};
}

SourceInfo simulated_info(const std::string& name) {
  return {.name = name, .format = "simulation", .report = {.layout = "simulated"}};
}

}  // namespace

Simulation simulate_folded(const FoldedCellsPlan& plan, int cells) {
  const auto folded = std::make_shared<const FoldedCells>(plan);
  const auto make = [folded, types = plan.types](std::size_t cell, const Job& job) {
    return folded->cell(static_cast<int>(cell % types), cell, job);
  };
  Simulation simulation{
      .structure = [make](std::size_t cell, const Job& job) { return make(cell, job).structure; }};
  for (int cell = 0; cell < cells; ++cell) {
    CellEntry entry = named_cell(simulation, cell, plan.types,
                                 std::format("polymer {} {} {}", plan.types, plan.contacts, plan.ploidy));
    entry.load = [=, name = entry.name](const Job& job) {
      SourceInfo info = simulated_info(name);
      info.genome = folded->bins().shared_genome();
      return source_of_contacts(std::move(info), make(cell, job).contacts);
    };
    simulation.cells.push_back(std::move(entry));
  }
  return simulation;
}

Simulation simulate_poisson(const std::vector<PoissonType>& types, int cells, int bulk_cells,
                            std::uint64_t seed) {
  const Bins bins = poisson_bins(types.front().coordinates.size());
  const auto made = std::make_shared<std::vector<PoissonCells>>();
  std::string settings;
  for (const PoissonType& type : types) {
    if (std::ssize(type.coordinates) != bins.size())
      throw UserError("Every type needs the same number of loci.");
    made->emplace_back(type, bins, (seed * types.size()) + made->size());
    settings += std::format("{} {} ", made->back().means().front().value, made->back().means().back().value);
  }
  Simulation simulation;
  for (int cell = 0; cell < cells; ++cell) {
    CellEntry entry = named_cell(simulation, cell, static_cast<int>(types.size()), settings);
    for (const auto& [entries, draw] : {std::pair(&simulation.cells, &PoissonCells::counts),
                                        std::pair(&simulation.truth, &PoissonCells::truth)}) {
      entries->emplace_back(entry).load = [=, name = entry.name](const Job& /*job*/) {
        return source_of_map(simulated_info(name), ((*made)[cell % made->size()].*draw)(cell));
      };
    }
    simulation.truth.back().settings += "truth";
  }
  simulation.bulk = {.name = "simulated_bulk", .files = {{}}, .load = [=](const Job& /*job*/) {
                       MapPool pool(bins);
                       for (const PoissonCells& type : *made) pool.add(*type.bulk(bulk_cells));
                       return source_of_map(simulated_info("simulated_bulk"), std::move(pool).sum());
                     }};
  return simulation;
}

void write_label_sheet(const std::filesystem::path& file, const Simulation& simulation) {
  std::string text = "cell\tcell_type\n";
  for (const CellEntry& cell : simulation.cells)
    text += std::format("{}\t{}\n", cell.name, simulation.labels.at(cell.name).label);
  write_file(file, text);
}

void write_pairs(const std::filesystem::path& file, const ContactSource& cell) {
  const Genome& genome = *cell.info().genome;
  std::string text = "## pairs format v1.0\n#shape: upper triangle\n";
  for (const Chromosome& chromosome : genome.chromosomes())
    text += std::format("#chromsize: {} {}\n", chromosome.name, chromosome.length);
  text += "#columns: readID chr1 pos1 chr2 pos2 strand1 strand2 phase0 phase1\n";
  const auto phase = [](Homologue copy) { return ".01"[static_cast<int>(copy) + 1]; };
  for (const Contact& contact : *cell.contacts()) {
    text += std::format(".\t{}\t{}\t{}\t{}\t+\t+\t{}\t{}\n", genome[contact.chromosome1].name,
                        contact.position1 + 1, genome[contact.chromosome2].name, contact.position2 + 1,
                        phase(contact.homologue1), phase(contact.homologue2));
  }
  write_file(file, text);
}

std::map<std::string, CellLabel> write_example(const std::filesystem::path& file, const Job& job) {
  const Simulation simulation = simulate_folded({}, example_cells);
  if (std::error_code error; !std::filesystem::exists(file, error)) {
    std::filesystem::create_directories(file.parent_path(), error);
    const OutputHold hold = OutputHold::of_file(file);
    run_batch(conversion(simulation.cells, file, {example_resolution}), job);
  }
  return simulation.labels;
}

}  // namespace hiclens
