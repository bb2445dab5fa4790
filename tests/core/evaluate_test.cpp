#include <cmath>
#include <format>

#include "jobs/cluster/cell_clusters.hpp"
#include "jobs/evaluate/evaluation.hpp"
#include "jobs/simulate/simulation.hpp"
#include "methods/method.hpp"
#include "study/maps/training_cells.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

class EvaluateTest : public QObject {
  Q_OBJECT

 private slots:
  void no_prediction_depends_on_the_hidden_contacts() {
    // The same seen contacts, with hidden ones from two other draws.
    const auto predictions = [](std::uint64_t hidden_seed) {
      EvaluationRequest request;
      const auto part = [](std::uint64_t seed, int contacts) {
        return all_pixels(*synthetic_map({{{"chr1", 6'000'000}}, contacts, seed}, 100'000));
      };
      std::map<double, Pixels> seen_by_total;
      const Bins bins(genome_of({{{"chr1", 6'000'000}}}), 100'000);
      for (int cell = 0; cell < 4; ++cell) {
        Pixels both = part(cell, 2000 + cell);
        const Pixels seen = both;
        std::ranges::copy(part(hidden_seed + cell, 100 * static_cast<int>(hidden_seed)),
                          std::back_inserter(both));
        seen_by_total[total(both)] = seen;
        request.cells.push_back(entry_of_map(std::to_string(cell), std::make_shared<SparseMap>(bins, both)));
      }
      request.split = [&](const SparseMap& map, Random&) {
        Pixels rest = all_pixels(map);
        const Pixels& seen = seen_by_total.at(total(rest));
        for (const Pixel& pixel : seen) rest.push_back({pixel.row, pixel.column, -pixel.value});
        sort_and_merge(rest);
        return MapSplit{std::make_shared<SparseMap>(bins, seen), std::make_shared<SparseMap>(bins, rest)};
      };
      for (const Method& method : methods()) {
        if (method.name != "hicsr")
          request.methods.push_back({method.name});  // it is slow, and tiled as the others are
      }
      std::multimap<std::string, Pixels> found;
      request.on_prediction = [&](const std::string& method, const std::string& cell, const SparseMap& map) {
        found.emplace(method + cell, all_pixels(map));
      };
      const Evaluation evaluation = evaluate(request, {});
      return std::pair(found, evaluation.methods.front().over_cells("forgiving").mean);
    };
    const auto first = predictions(10);
    const auto second = predictions(30);
    QCOMPARE(first.first.size(), 4 * (methods().size() + 2));
    QVERIFY(first.first == second.first);
    QVERIFY(first.second != second.second);
  }

  void the_verdict_is_plain() {
    const auto verdict = [](const std::vector<CellEntry>& cells, const char* method, Bp resolution = 40'000) {
      return evaluate({.cells = cells, .methods = {{method}}, .resolution = resolution}, {}).verdict();
    };
    const Simulation usual = simulate_folded({}, 4);
    VERIFY_HOLDS(verdict(usual.cells, "lens"), "Use Lens");
    VERIFY_HOLDS(verdict(usual.cells, "scrabble"), "No method beats smoothing here");
    VERIFY_HOLDS(verdict(simulate_folded({.contacts = 100}, 4).cells, "lens"),
                 "too few contacts at 40 kb; try 200 kb");
  }

  void the_mixture_is_the_baseline_for_many_cells_and_known_boundaries_are_scored() {
    const Scratch scratch;
    std::string edges;
    for (Bp start = domain_length; start < 17'000'000; start += domain_length)
      edges += std::format("chr1\t{0}\t{1}\nchr2\t{0}\t{1}\n", start, start + 1);
    EvaluationRequest request{.methods = {{"lens"}}, .boundaries_file = scratch.write("edges.bed", edges)};
    for (std::uint64_t seed = 0; seed < 30; ++seed)
      request.cells.push_back(
          entry_of_map(std::to_string(seed), synthetic_map({.contacts = 10'000, .seed = seed})));
    const Evaluation evaluation = evaluate(request, {});
    const auto score = [&](const char* method, const char* measure) {
      return std::ranges::find(evaluation.methods, method, &MethodScores::name)->over_cells(measure).mean;
    };
    // These cells share their domains, so the others help.
    QCOMPARE_GT(score("mixture", "forgiving"), score("gaussian", "forgiving"));
    QCOMPARE_GT(score("lens", "known_boundaries"), 0.9);
    QCOMPARE_GT(score("lens", "insulation"), 0.4);
    QCOMPARE_LT(std::abs(score("lens", "shuffled")), 0.05);
    VERIFY_HOLDS(evaluation.verdict(), "8 of the 30 cells were scored");
  }

  void a_cell_is_known_again_at_any_resolution() {
    const std::string fingerprint = cell_fingerprint(synthetic_map({.contacts = 500}), {});
    QCOMPARE(cell_fingerprint(synthetic_map({.contacts = 500}, 500'000), {}), fingerprint);
    QCOMPARE_NE(cell_fingerprint(synthetic_map({.contacts = 500, .seed = 2}), {}), fingerprint);
  }

  void methods_that_run_out_of_time_are_named() {
    const Evaluation evaluation = evaluate({.cells = simulate_folded({}, 1).cells, .seconds = 0}, {});
    QCOMPARE(evaluation.methods.size(), 3U);
    VERIFY_HOLDS(evaluation.verdict(), "too slow for a quick answer: HiCRep filter");
  }

  void simulated_cells_are_scored_against_their_truth() {
    const Simulation cells = simulate_poisson({helix_type(0)}, 10, 1, 0);
    const Evaluation evaluation =
        evaluate({.cells = cells.cells, .methods = {{"mcimpute"}}, .truth = cells.truth}, {});
    const MethodScores& mcimpute = *std::ranges::find(evaluation.methods, "mcimpute", &MethodScores::name);
    QCOMPARE_GT(mcimpute.over_cells("true_positive").mean, 0.85);
    QCOMPARE_GT(mcimpute.over_cells("true_negative").mean, 0.95);
  }

  void clusters_ignore_labels_and_an_axis_that_follows_the_batch_is_named() {
    const Simulation cells = simulate_folded({}, 24);
    std::map<std::string, CellLabel> labels = cells.labels;
    for (auto& [name, label] : labels) label.batch = label.label;
    const EmbeddedCells embedded = embed({std::make_shared<Cohort>(cells.cells)}, {});
    const CellClusters found = cluster_cells(embedded, 3, labels, 0, {});
    QCOMPARE(found.clusters, cluster_cells(embedded, 3, {}, 0, {}).clusters);
    QCOMPARE_GT(found.agreement->ari, 0.85);
    VERIFY_HOLDS(listed(found.notes), "PC 1 follows the batch");
  }

  void identical_cells_make_one_cluster() {
    const MapPtr map = synthetic_map();
    const EmbeddedCells embedded =
        embed({std::make_shared<Cohort>(
                  std::vector{entry_of_map("a", map), entry_of_map("b", map), entry_of_map("c", map)})},
              {});
    QCOMPARE(cluster_cells(embedded, 2, {}, 0, {}).clusters, std::vector(3, 0));
    QVERIFY(
        std::ranges::all_of(entries_of(embedded.umap), [](double value) { return std::isfinite(value); }));
  }
};

HICLENS_SUITE(EvaluateTest);

}  // namespace
}  // namespace hiclens::test

#include "evaluate_test.moc"
