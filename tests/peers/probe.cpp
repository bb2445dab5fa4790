// Gives the peer checks and the benchmark what the command line has no command for.
//
//   probe heldout PREDICTED HIDDEN     the forgiving and the strict score
//   probe fetch INPUT RESOLUTION       for each region on standard input: seconds and the sum
//   probe balance INPUT                the ICE weights, then the first chromosome's plain and smooth expected
//   probe fingerprints ASSEMBLY INPUT… of each cell, for a model's .cells file; ASSEMBLY may be -
//   probe signal FILE STEP             chr1's means over 100 steps
//   probe network METHOD STATE TILES OUT [gan|plain] [VGG]
//                                      a step at rate 0 on the tensors "input" and "target": prints the
//                                      losses, and writes the state with the tensor "output"
//   probe weights MODEL OUT            the tensors as they were read; prints the method and its parameters
//   probe tm A.3dg B.3dg               the TM-score without scaling or mirroring

#include <chrono>
#include <format>
#include <iostream>

#include "analysis/balancing.hpp"
#include "analysis/expected.hpp"
#include "analysis/scores/heldout.hpp"
#include "base/platform.hpp"
#include "contacts/derived_maps.hpp"
#include "io/cells/catalog.hpp"
#include "io/json_forms.hpp"
#include "io/models/model_file.hpp"
#include "io/structures/structure_files.hpp"
#include "io/tracks/annotation_reader.hpp"
#include "methods/neural/backend.hpp"
#include "methods/neural/tile_models.hpp"
#include "structure/superposition.hpp"
#include "study/maps/training_cells.hpp"
#include "support/synthetic.hpp"

namespace {

using namespace hiclens;

void try_network(const std::vector<std::string>& words) {
  const Hardware exact{Device::cpu, Precision::float32};
  Model state = read_weights(words.at(2));
  state.method = words.at(1);
  const Model tiles = read_weights(words.at(3));
  std::vector<Tile> inputs(tiles.weights.at("input").values.size() / tile_pixels);
  std::vector<Example> examples;
  for (Tile& input : inputs) {
    Tile target;
    std::copy_n(&tiles.weights.at("input").values[examples.size() * tile_pixels], tile_pixels, input.begin());
    std::copy_n(&tiles.weights.at("target").values[examples.size() * tile_pixels], tile_pixels,
                target.begin());
    examples.emplace_back(TileExample{input, target});
  }
  LossParts parts{words.at(5) == "gan"};
  if (words.size() > 6)
    parts.vgg = std::make_shared<Model>(vgg_features(read_weights(words[6]), *net_named(state.method)));
  const auto training = neural_backend().train(state, parts, exact);
  std::cout << json_text(training->step(examples, 0, {}));
  Model result = training->state();
  Weights& output = result.weights["output"] = {tiles.weights.at("input").shape};
  for (const Tile& tile : neural_backend().load(state, exact)->run(inputs, {}))
    output.values.insert(output.values.end(), tile.begin(), tile.end());
  write_model(words.at(4), result);
}

/// Returns false for the commands that read maps.
bool run_on_other_files(const std::vector<std::string>& words) {
  if (words[0] == "network") {
    try_network(words);
  } else if (words[0] == "weights") {
    const Model model = read_model(words.at(1));
    write_model(words.at(2), model);
    std::cout << model.method << ' ' << model.parameters();
  } else if (words[0] == "tm") {
    std::cout << std::format(
        "{}", tm_score(read_3dg(words.at(1), {}).points, read_3dg(words.at(2), {}).points, {false, false}));
  } else {
    return false;
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an exception is a failed check
  prepare_process();
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (run_on_other_files(words)) return 0;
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
  if (words[0] == "fingerprints") {
    const ImportOptions options{.genome = words.at(1) == "-" ? "" : words[1]};
    for (const CellEntry& cell : find_cells({words.begin() + 2, words.end()}, options, job).cells)
      std::cout << cell_fingerprint(cell.load(job)->map(1'000'000, job), job) << '\n';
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
