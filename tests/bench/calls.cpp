// Times single calls, without reading, writing or loading LibTorch. Each line is a name and seconds.
//
//   calls impute TABLE      the five methods on a table of pairs by cells
//   calls network           the published generator: a tile, and a training step of 8 tiles
//   calls hicrep A B        HiCRep at 40 kb, h = 5, to 5 Mb, with reading

#include <algorithm>
#include <format>
#include <iostream>

#include "analysis/scores/map_scores.hpp"
#include "base/platform.hpp"
#include "base/stopwatch.hpp"
#include "io/cells/catalog.hpp"
#include "io/text/numbers.hpp"
#include "io/text_stream.hpp"
#include "methods/impute/completion.hpp"
#include "methods/impute/magic.hpp"
#include "methods/impute/scimpute.hpp"
#include "methods/neural/backend.hpp"
#include "methods/neural/tile_models.hpp"
#include "support/synthetic.hpp"

namespace hiclens::test {
namespace {

/// The median of three runs, after one that warms up.
void time_call(const char* name, const std::function<void()>& call, double units = 1) {
  std::array<double, 4> seconds{};
  for (double& each : seconds) {
    const Stopwatch watch;
    call();
    each = watch.seconds() / units;
  }
  std::sort(seconds.begin() + 1, seconds.end());
  std::cout << std::format("{} {}\n", name, seconds[2]) << std::flush;
}

void time_imputation(const std::string& file, const Job& job) {
  CountTable table;
  Fields fields;
  std::vector<double> counts;
  for_each_line(file, job, [&](std::string_view line, std::size_t /*number*/) {
    fields.split(line, '\t');
    table.totals.resize(fields.size());
    double& sum = table.bulk.emplace_back();
    for (int at = 0; at < fields.size(); ++at) {
      sum += counts.emplace_back(parse_value(fields[at]).value());
      table.totals[at] += counts.back();
    }
    table.weights.push_back(1);
  });
  table.counts = Eigen::Map<const Matrix>(counts.data(), std::ssize(table.weights), std::ssize(table.totals));
  const std::array<const CountTable*, 1> tables{&table};
  time_call("mcimpute", [&] { std::ignore = matrix_completion().mcimpute(tables, Device::cpu, job); });
  time_call("scimpute", [&] { std::ignore = scimpute(table, {}, job); });
  time_call("magic", [&] { std::ignore = magic(table, {}, job); });
  time_call("scrmd",
            [&] { std::ignore = matrix_completion().scrmd(tables, ScRmdInput::cpm, Device::cpu, job); });
  time_call("scrabble", [&] { std::ignore = matrix_completion().scrabble(tables, {}, Device::cpu, job); });
}

void time_network(const Job& job) {
  const Model model = untrained_generator({}, 0);
  const Tile tile = ScaledChromosome(*synthetic_map(), {0, 700}, usual_percentile, job).tile(0, 0);
  const auto network = neural_backend().load(model, {Device::cpu});
  const std::vector tiles(network->tiles_per_run(), tile);
  time_call(
      "tile",
      [&] {
        job.for_each(job.threads(), [&](std::size_t /*run*/) { std::ignore = network->run(tiles, job); });
      },
      static_cast<double>(job.threads() * tiles.size()));
  const auto training = neural_backend().train(model, {}, {Device::cpu});
  time_call("step", [&] { training->step(std::vector<Example>(8, TileExample{tile, tile}), 0, job); });
}

void time_hicrep(const std::string& first, const std::string& second, const Job& job) {
  time_call("hicrep", [&] {
    const auto open = [&](const std::string& file) {
      return in_memory(find_cells({file}, {}, job).cells.at(0).load(job)->map(40'000, job), job);
    };
    const std::array maps{open(first), open(second)};
    job.for_each(maps[0]->bins().genome().size(), [&](std::size_t at) {
      std::ignore = hicrep_score(*maps[0], *maps[1], maps[0]->bins().of(static_cast<int>(at)), 126, 5, job);
    });
  });
}

}  // namespace

}  // namespace hiclens::test

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an exception is a failed benchmark
  using namespace hiclens::test;
  hiclens::prepare_process();
  const std::vector<std::string> words(argv + 1, argv + argc);
  hiclens::Scheduler scheduler;
  const hiclens::Job job(scheduler);
  if (words.at(0) == "impute") time_imputation(words.at(1), job);
  if (words.at(0) == "network") time_network(job);
  if (words.at(0) == "hicrep") time_hicrep(words.at(1), words.at(2), job);
}
