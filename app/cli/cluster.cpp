#include <format>

#include "base/files.hpp"
#include "jobs/cluster/cell_clusters.hpp"
#include "method_options.hpp"
#include "study/cells/derived_cells.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  Recipe recipe{.method = ""};
  int k = 0;
  bool stored = false;
};

Json to_json(const LabelAgreement& agreement) {
  Json result{{"ari", agreement.ari}, {"misclassification", agreement.misclassification}};
  for (std::size_t at = 0; const std::string& label : agreement.labels)
    result["confusion"][label] = agreement.confusion[at++];
  return result;
}

void run(Session& session, const Options& options) {
  require_writable(session.output);
  std::vector<CellEntry> cells = session.cells();
  check_recipe(session, options.recipe);
  if (!session.choice.region.empty()) {
    if (options.stored)
      throw UserError("--stored clusters whole maps. Cut the region out first, with “convert --region”.");
    for (CellEntry& cell : cells) cell = cropped_cell(cell, session.choice.region);
  }
  EmbeddingRequest request{cohort_of(session, std::move(cells)),
                           session.choice.resolution,
                           options.recipe,
                           options.stored,
                           session.hardware,
                           session.seed};
  if (options.recipe.method.empty()) request.recipe.reset();
  const Job job = session.job("Clustering");
  const EmbeddedCells embedded = embed(request, job.part(0, 0.95));
  const CellClusters found =
      cluster_cells(embedded, options.k, session.labels(), session.seed, job.part(0.95, 1));
  write_clusters(session.output, embedded, found);
  for (const std::string& note : found.notes) session.say(note);
  for (std::size_t at = 0; found.agreement && at < found.agreement->labels.size(); ++at) {
    std::string row = std::format("  {:<16}", found.agreement->labels[at]);
    for (const double count : found.agreement->confusion[at]) row += std::format("{:>6}", count);
    session.say(row);
  }
  session.say(std::format("Wrote {}.", session.output.string()));
  Json result{{"output", session.output},
              {"cells", embedded.names.size()},
              {"left_out", embedded.left_out},
              {"resolution", embedded.resolution},
              {"notes", found.notes}};
  if (found.agreement) result.update(to_json(*found.agreement));
  if (found.agreement_before) result["before"] = to_json(*found.agreement_before);
  session.print(result);
}

}  // namespace

void add_cluster(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = session.add_command(
      app, "cluster", "Embed and cluster cells; with --labels, judge the clusters by them",
      [&session, options] { run(session, *options); });
  session.add_output(command, "A table (.tsv) of cell, cluster and coordinates");
  command.add_option("-k", options->k, "The number of clusters")->required()->check(CLI::Range(1, 200));
  add_method_options(command, options->recipe,
                     "Impute with this method first; by default raw counts are clustered:");
  command
      .add_flag("--stored", options->stored,
                "Cluster the predictions that the input holds, not its raw counts")
      ->excludes("--method");
}

}  // namespace hiclens::cli
