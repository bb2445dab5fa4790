// Gives the peer checks and the benchmark what the command line has no command for.
//
//   probe heldout PREDICTED HIDDEN     the forgiving and the strict score
//   probe fetch INPUT RESOLUTION       for each region on standard input: seconds and the sum
//   probe balance INPUT                the ICE weights, then the first chromosome's plain and smooth expected
//   probe signal FILE STEP             chr1's means over 100 steps

#include <chrono>
#include <format>
#include <iostream>

#include "analysis/balancing.hpp"
#include "analysis/expected.hpp"
#include "analysis/heldout.hpp"
#include "base/process.hpp"
#include "contacts/derived_maps.hpp"
#include "io/catalog.hpp"
#include "io/tracks/annotation_reader.hpp"
#include "support/synthetic.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an exception is a failed check
  using namespace hiclens;
  prepare_process();
  const std::vector<std::string> words(argv + 1, argv + argc);
  Scheduler scheduler;
  const Job job(scheduler);
  const auto open = [&](const std::string& input) {
    return find_cells({input}, {}, job).cells.at(0).load(job);
  };
  const auto print = [](const std::vector<double>& values) {
    for (const double value : values) std::cout << std::format("{} ", value);
    std::cout << '\n';
  };
  if (words[0] == "signal") {
    print(read_annotation(words.at(1), job)->binned("chr1", 0, std::stol(words.at(2)), 100, job));
    return 0;
  }
  const SourcePtr source = open(words.at(1));
  if (words[0] == "balance") {
    const MapPtr raw = source->map(source->own_resolution(), job);
    const std::vector<double> weights = balancing_weights(*raw, job);
    const Expected expected =
        expected_by_distance(*weighted(raw, weights), raw->bins().of(0), usable_by_weight(weights), 0, job);
    for (const auto* values : {&weights, &expected.mean, &expected.smooth}) print(*values);
    return 0;
  }
  if (words[0] == "heldout") {
    const Bp resolution = source->own_resolution();
    const HeldoutScore score = score_heldout(*source->map(resolution, job, Values::stored),
                                             *open(words.at(2))->map(resolution, job), job);
    std::cout << std::format("{} {}\n", score.forgiving, score.strict);
    return 0;
  }
  const MapPtr map = source->map(std::stol(words.at(2)), job);
  for (std::string region; std::getline(std::cin, region);) {
    const auto start = std::chrono::steady_clock::now();
    const BinRange bins = map->bins().of(parse_region(map->bins().genome(), region));
    const Pixels pixels = map->fetch(bins, bins, job);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << std::format("{} {}\n", seconds.count(), test::total(pixels));
  }
  return 0;
}
