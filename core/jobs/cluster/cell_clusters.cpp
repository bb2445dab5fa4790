#include "jobs/cluster/cell_clusters.hpp"

#include <algorithm>
#include <atomic>
#include <format>
#include <set>
#include <utility>

#include "base/files.hpp"
#include "contacts/pooling.hpp"
#include "io/text/table_writer.hpp"
#include "numerics/statistics.hpp"
#include "numerics/umap.hpp"
#include "study/maps/enhancer.hpp"

namespace hiclens {
namespace {

constexpr int starts = 100;
constexpr std::ptrdiff_t axes_checked = 3;

Bp default_resolution(const Cohort& cohort, const Job& job) {
  const SourcePtr source = cohort.first_cell(job);
  return source->info().resolutions.empty() ? place_size(*source->info().genome, 10'000)
                                            : source->own_resolution();
}

/// Each cell's place in the sorted list of names, or -1 without one.
std::vector<int> numbered(const EmbeddedCells& cells, const std::map<std::string, CellLabel>& labels,
                          std::string CellLabel::* field, std::vector<std::string>& names) {
  const auto name_of = [&](const std::string& cell) {
    return labels.contains(cell) ? labels.at(cell).*field : "";
  };
  std::set<std::string> distinct;
  std::ranges::transform(cells.names, std::inserter(distinct, distinct.end()), name_of);
  distinct.erase("");
  names.assign(distinct.begin(), distinct.end());
  std::vector<int> numbers;
  numbers.reserve(cells.names.size());
  for (const std::string& cell : cells.names)
    numbers.push_back(name_of(cell).empty()
                          ? -1
                          : static_cast<int>(std::ranges::lower_bound(names, name_of(cell)) - names.begin()));
  return numbers;
}

LabelAgreement agreement_of(const std::vector<std::string>& names, std::span<const int> labels,
                            std::span<const int> clusters) {
  const Confusion table = confusion_of(labels, clusters);
  return {names, table, adjusted_rand_index(table), misclassification(table)};
}

void note_technical_axes(const EmbeddedCells& cells, const std::map<std::string, CellLabel>& labels,
                         std::vector<std::string>& notes) {
  std::vector<std::string> names;
  const std::vector<int> batches = numbered(cells, labels, &CellLabel::batch, names);
  const Matrix& scores = cells.embedding.scores;
  for (std::ptrdiff_t axis = 0; axis < std::min(axes_checked, scores.cols()) && scores.rows() >= 10; ++axis) {
    std::vector<double> values(scores.rows());
    for (std::ptrdiff_t cell = 0; cell < scores.rows(); ++cell) values[cell] = scores(cell, axis);
    if (const double correlation = spearman(values, cells.depths); std::abs(correlation) >= 0.6) {
      notes.push_back(std::format("PC {} follows depth (Spearman {:.2f}), so it may be technical.", axis + 1,
                                  correlation));
    }
    if (const double share = variance_between(values, batches); share >= 0.5) {
      notes.push_back(
          std::format("PC {} follows the batch ({:.0f}% of its variance), so it may be technical.", axis + 1,
                      100 * share));
    }
  }
}

}  // namespace

EmbeddedCells embed(const EmbeddingRequest& request, const Job& job) {
  const Cohort& cohort = *request.cohort;
  const bool is_raw = !request.recipe && !request.stored;
  EmbeddedCells cells{
      .resolution = request.resolution > 0 ? request.resolution : default_resolution(cohort, job.quiet()),
      .values = "raw counts"};
  const auto stack = cohort.stack(cells.resolution, std::nullopt, job.part(0, is_raw ? 0.6 : 0.1));
  std::vector<std::size_t> used;
  for (std::size_t at = 0; at < stack->size(); ++at) {
    const std::string& name = cohort.cells()[at].name;
    if (stack->depth(at) == 0) {
      cells.left_out.push_back(name);
      continue;
    }
    used.push_back(at);
    cells.names.push_back(name);
    cells.depths.push_back(stack->depth(at));
  }
  if (used.size() < 3)
    throw UserError(std::format(
        "Clustering needs at least three cells with contacts off the diagonal, not {}.", used.size()));
  const auto raw = [&](std::size_t cell, const Job& /*job*/) { return stack->map(used[cell]); };
  cells.embedding =
      embed_cells(stack->bins(), used.size(), raw, is_raw ? job.part(0.6, 0.9) : job.part(0.1, 0.15));
  if (!is_raw) {
    std::optional<Enhancer> enhancer;
    if (request.recipe) {
      enhancer.emplace(*request.recipe, request.hardware, request.cohort);
      enhancer->complete(cells.resolution, job.part(0.15, 0.5));
    }
    std::atomic<bool> used_labels = request.recipe && request.recipe->within_labels;
    const auto imputed = [&](std::size_t cell, const Job& part) -> MapPtr {
      if (enhancer) return enhancer->enhance(raw(cell, part), {cells.names[cell]}, part);
      const SourcePtr source = cohort.cells()[used[cell]].load(part);
      if (!source->info().prediction)
        refuse_file(source->info().where(), "it holds no prediction",
                    "Cluster its raw counts, or choose a method");
      if (source->info().prediction->within_labels) used_labels = true;
      return onto_genome(source->map(cells.resolution, part, Values::stored), stack->bins().shared_genome(),
                         part);
    };
    cells.before =
        std::exchange(cells.embedding, embed_cells(stack->bins(), used.size(), imputed, job.part(0.5, 0.95)));
    cells.values = enhancer ? "maps enhanced with " + enhancer->method().label : "stored predictions";
    cells.used_labels = used_labels;
  }
  cells.umap = umap_layout(cells.embedding.directions, request.seed, job.part(0.95, 1));
  return cells;
}

CellClusters cluster_cells(const EmbeddedCells& cells, int k, const std::map<std::string, CellLabel>& labels,
                           std::uint64_t seed, const Job& job) {
  if (k < 1 || k > std::ssize(cells.names))
    throw UserError(std::format("{} cells cannot be put into {} clusters.", cells.names.size(), k));
  CellClusters found{k_means(cells.embedding.directions, k, starts, seed, job)};
  const int made = std::ranges::max(found.clusters) + 1;
  found.notes.push_back(
      std::format("{} in {} by k-means on the principal components of {} at {}; no label was used for that.",
                  counted(cells.names.size(), "cell"), counted(made, "cluster"), cells.values,
                  format_bp(cells.resolution)));
  if (made < k) found.notes.emplace_back("The cells are too much alike for more clusters.");
  if (!cells.left_out.empty())
    found.notes.push_back("Left out, without usable contacts: " + listed(cells.left_out, 5) + ".");
  std::vector<std::string> names;
  const std::vector<int> numbers = numbered(cells, labels, &CellLabel::label, names);
  if (cells.used_labels) {
    found.notes.emplace_back(
        "These maps were imputed within labels, which pulls each label's cells together. They are no "
        "evidence for the labels, so no agreement is given.");
  } else if (names.size() >= 2) {
    found.agreement = agreement_of(names, numbers, found.clusters);
    std::string text = std::format("Against the labels: ARI {:.3f}, {:.1f}% misclassified",
                                   found.agreement->ari, 100 * found.agreement->misclassification);
    if (cells.before) {
      found.agreement_before =
          agreement_of(names, numbers, k_means(cells.before->directions, k, starts, seed, job.quiet()));
      text += std::format(" (on raw counts {:.3f} and {:.1f}%)", found.agreement_before->ari,
                          100 * found.agreement_before->misclassification);
    }
    found.notes.push_back(text + ".");
  }
  note_technical_axes(cells, labels, found.notes);
  return found;
}

void write_clusters(const std::filesystem::path& file, const EmbeddedCells& cells,
                    const CellClusters& clusters, const std::function<int(const std::string&)>& place_of) {
  const Matrix& scores = cells.embedding.scores;
  std::string text = "cell\tcluster\tumap1\tumap2";
  for (std::ptrdiff_t axis = 1; axis <= scores.cols(); ++axis) text += std::format("\tpc{}", axis);
  std::vector<std::ptrdiff_t> order(scores.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::ptrdiff_t cell) { return place_of(cells.names[cell]); });
  for (const std::ptrdiff_t cell : order) {
    text += std::format("\n{}\t{}", table_field(cells.names[cell]), clusters.clusters[cell] + 1);
    for (const Matrix* coordinates : {&cells.umap, &scores}) {
      for (const double value : coordinates->row(cell)) text += std::format("\t{:.6g}", value);
    }
  }
  write_file(file, text + "\n");
}

}  // namespace hiclens
