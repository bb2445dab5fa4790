#include "jobs/compare_groups/group_comparison.hpp"

#include <format>

#include "analysis/compartments.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/pooling.hpp"
#include "contacts/sampling.hpp"
#include "study/cells/derived_cells.hpp"
#include "study/tracks/compartment_tracks.hpp"

namespace hiclens {
namespace {

SparseMapPtr read_cell(const Subject& cell, const Bins& bins, const Job& job) {
  return in_memory(onto_genome(cell.entry.load(job)->map(bins.resolution(), job), bins.shared_genome(), job),
                   job);
}

std::vector<double> depths_of(const Subject& group, const Bins& bins, const Job& job) {
  std::vector<double> depths(group.members.size());
  job.for_each(depths.size(), [&](std::size_t at) {
    const SparseMapPtr map = read_cell(*group.members[at], bins, job.alone());
    if (!has_whole_counts(map->pixels())) refuse_fractions(group.members[at]->info, "matching depth");
    depths[at] = depth_of(*map, job.alone());
  });
  return depths;
}

double depth_of_nine_in_ten(std::vector<double> depths) {
  std::ranges::sort(depths);
  return depths[depths.size() / 10];
}

/// A cell, thinned, and what was measured on it.
struct MeasuredCell {
  SparseMapPtr map;
  CellBoundaries boundaries;
};

/// What is kept of a group's cells until all have been read.
struct GroupCells {
  std::vector<std::vector<double>> insulation;
  std::vector<std::vector<Call>> calls;
  /// Each cell's chromosome at the resolution of compartments.
  std::vector<SparseMapPtr> coarse;
  SparseMapPtr pool;
};

std::vector<Interval> intervals_over(const std::vector<std::vector<double>>& cells) {
  std::vector<Interval> intervals;
  std::vector<double> values(cells.size());
  for (std::size_t bin = 0; bin < cells.front().size(); ++bin) {
    std::ranges::transform(cells, values.begin(),
                           [bin](const std::vector<double>& cell) { return cell[bin]; });
    intervals.push_back(mean_interval(values));
  }
  return intervals;
}

PiledSites pile_up(const MapPtr& counts, const Annotation& sites, BinCount window, const Job& job) {
  const TracedMap subject = corrected(traced_raw(counts, job.quiet()));
  const MapPtr pool = in_memory(subject.values, job.quiet());
  const Bins& bins = pool->bins();
  const std::vector<std::uint8_t>& usable = subject.usable;
  PileUp pile;
  for (int index = 0; index < bins.genome().size(); ++index) {
    job.progress(static_cast<double>(index) / bins.genome().size());
    const Chromosome& chromosome = bins.genome()[index];
    const BinRange own = bins.of(index);
    const std::span own_usable = std::span(usable).subspan(own.begin, own.size());
    if (!sites.has(chromosome.name) || std::ranges::count(own_usable, 1) == 0) continue;
    const Expected expected = expected_by_distance(*pool, own, usable, 0, job.quiet());
    const Insulation insulation = measure_insulation(*pool, own, window, own_usable, job.quiet());
    for (const Feature& site : sites.features(chromosome.name, {0, chromosome.length})) {
      const bool loop = sites.kind() == Annotation::Kind::pairs;
      // A gene is piled up at its start.
      const Bp at = sites.kind() != Annotation::Kind::genes ? site.span.middle()
                    : site.strand == '-'                    ? site.span.end - 1
                                                            : site.span.start;
      pile.add(*pool, own, bins.at(index, loop ? site.parts[0].middle() : at),
               bins.at(index, loop ? site.parts[1].middle() : at), usable, expected, insulation.score,
               job.alone());
    }
  }
  return {pile.places(), pile.enrichment().values, pile.insulation()};
}

class Comparer {
 public:
  Comparer(MapStore& store, const ComparisonRequest& request)
      : store_(store), request_(request), bins_(common_genome(request), request.resolution) {
    chromosome_ = parse_region(bins_.genome(), request.chromosome).chromosome;
    result_ = {.chromosome = bins_.genome()[chromosome_],
               .resolution = request.resolution,
               .window = request.window};
  }

  Comparison run(const Job& job) && {
    const std::array depths{depths_of(*request_.groups[0], bins_, job.part(0, 0.05)),
                            depths_of(*request_.groups[1], bins_, job.part(0.05, 0.1))};
    result_.depth = std::min(depth_of_nine_in_ten(depths[0]), depth_of_nine_in_ten(depths[1]));
    result_.compartment_resolution = coarse_resolution();
    const std::array cells{measure(0, depths[0], job.part(0.1, 0.5)),
                           measure(1, depths[1], job.part(0.5, 0.9))};
    MapPool both(bins_);
    for (const GroupCells& group : cells) both.add(*group.pool);
    const MapPtr all = std::move(both).sum();

    const TracedMap subject = corrected(traced_raw(all, job.quiet()));
    for (const Boundary& boundary :
         call_boundaries(subject, measure_track(subject, chromosome_, request_.window, job.quiet()),
                         {.seed = request_.seed}, job.quiet())) {
      result_.boundaries.push_back(boundary.bin);
    }
    const std::vector<double> scored = scored_track(all, job.quiet());
    const double pool_depth =
        std::min(depth_of(*cells[0].pool, job.quiet()), depth_of(*cells[1].pool, job.quiet()));
    for (const int side : {0, 1})
      summarise(side, cells.at(side), scored, pool_depth,
                job.part(0.9 + (side * 0.05), 0.95 + (side * 0.05)));
    return std::move(result_);
  }

 private:
  static GenomePtr common_genome(const ComparisonRequest& request) {
    return describe_pool("", {&request.groups[0]->info, &request.groups[1]->info}).genome;
  }

  /// Sums of the comparison's own bins, as coarse as one thinned cell needs.
  [[nodiscard]] Bp coarse_resolution() const {
    Bp coarse = 0;
    for (const SubjectPtr& group : request_.groups) {
      const auto thinned = std::make_shared<Subject>(*group);
      thinned->summary.cis *= result_.depth / std::max(group->summary.contacts, 1.0);
      coarse = std::max(coarse, compartment_resolution({thinned, request_.resolution}, TrackKind::ab_score));
    }
    return (coarse + request_.resolution - 1) / request_.resolution * request_.resolution;
  }

  GroupCells measure(int side, const std::vector<double>& depths, const Job& job) {
    const Subject& group = *request_.groups.at(side);
    ComparedGroup& compared = result_.groups.at(side);
    compared.name = group.entry.name;
    std::vector<SubjectPtr> deep;
    for (std::size_t at = 0; at < depths.size(); ++at) {
      (depths[at] >= result_.depth ? compared.cells : compared.left_out)
          .push_back(group.members[at]->entry.name);
      if (depths[at] >= result_.depth) deep.push_back(group.members[at]);
    }
    const auto enhancer = request_.recipe ? store_.enhancer(*request_.recipe, job) : nullptr;
    GroupCells cells;
    MapPool pool(bins_);
    job.pipeline(
        deep.size(),
        [&](std::size_t at) {
          Random random = random_stream(request_.seed, stable_hash(deep[at]->entry.name));
          const SparseMapPtr map =
              split_to_depth(*read_cell(*deep[at], bins_, job.alone()), result_.depth, random).kept;
          return MeasuredCell{map, cell_boundaries(map, deep[at]->info, enhancer, result_.chromosome,
                                                   request_.window, request_.seed, job.alone())};
        },
        [&](MeasuredCell cell) {
          cells.insulation.push_back(std::move(cell.boundaries.insulation));
          cells.calls.push_back(std::move(cell.boundaries.calls));
          cells.coarse.push_back(in_memory(
              coarsened(cropped(cell.map, bins_.of(chromosome_)), result_.compartment_resolution), {}));
          pool.add(*cell.map);
        });
    cells.pool = std::move(pool).sum();
    return cells;
  }

  /// What the cells' A/B scores average.
  [[nodiscard]] std::vector<double> scored_track(const MapPtr& all, const Job& job) {
    const CompartmentGuide guide = compartment_guide(bins_.genome(), request_.gc_file);
    std::vector<double> values =
        guide.by_bin(store_, result_.chromosome, result_.compartment_resolution, job);
    if (std::isnan(mean_of(values)))
      return robust_eigenvector(traced_raw(coarsened(all, result_.compartment_resolution), job), chromosome_,
                                {}, job);
    result_.guide = guide.name;
    return values;
  }

  void summarise(int side, const GroupCells& cells, const std::vector<double>& scored, double pool_depth,
                 const Job& job) {
    ComparedGroup& compared = result_.groups.at(side);
    compared.insulation = intervals_over(cells.insulation);
    std::vector<std::vector<double>> scores;
    scores.reserve(cells.coarse.size());
    for (const SparseMapPtr& map : cells.coarse)
      scores.push_back(ab_score(*map, map->bins().of(chromosome_), scored, job.alone()));
    compared.compartments = intervals_over(scores);
    for (const std::vector<Call>& calls : cells.calls) {
      std::ranges::transform(result_.boundaries, std::back_inserter(compared.calls.emplace_back()),
                             [&](LocalBin bin) { return calls[bin.index]; });
    }
    if (request_.sites_file.empty()) return;
    Random random = random_stream(request_.seed, side);
    compared.pile_up = pile_up(split_to_depth(*cells.pool, pool_depth, random).kept,
                               *store_.annotation(request_.sites_file, job.quiet()), request_.window, job);
  }

  MapStore& store_;
  const ComparisonRequest& request_;
  Bins bins_;
  int chromosome_ = 0;
  Comparison result_;
};

}  // namespace

Comparison compare_groups(MapStore& store, const ComparisonRequest& request, const Job& job) {
  return Comparer(store, request).run(job);
}

}  // namespace hiclens
