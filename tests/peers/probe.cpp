// Gives the peer checks and the benchmark what the command line has no command for.
//
//   probe heldout PREDICTED HIDDEN     the forgiving and the strict score
//   probe fetch INPUT RESOLUTION       for each region on standard input: seconds and the sum

#include <chrono>
#include <format>
#include <iostream>

#include "analysis/heldout.hpp"
#include "base/process.hpp"
#include "io/catalog.hpp"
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
  const SourcePtr source = open(words.at(1));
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
