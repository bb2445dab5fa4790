#include "study/cells/derived_cells.hpp"

#include <format>
#include <numeric>

#include "analysis/contact_summary.hpp"
#include "base/cache.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/pooling.hpp"
#include "contacts/sampling.hpp"

namespace hiclens {
namespace {

/// A source whose maps a function makes.
class ComputedSource final : public ContactSource {
 public:
  using Compute = std::function<MapPtr(Bp, const Job&)>;

  ComputedSource(SourceInfo info, Compute compute)
      : ContactSource(std::move(info)), compute_(std::move(compute)) {}

  [[nodiscard]] std::size_t bytes() const override { return 4096; }

 private:
  [[nodiscard]] MapPtr read(Bp resolution, Values /*values*/, const Job& job) const override {
    return compute_(resolution, job);
  }
  [[nodiscard]] bool reads_multiples() const override { return true; }

  Compute compute_;
};

void add_to_pool(SourceInfo& pool, const SourceInfo& cell) {
  try {
    pool.genome = pool.genome ? merged_genome(pool.genome, *cell.genome) : cell.genome;
  } catch (const UserError& error) {
    refuse_file(cell.where(), error.what(), "Pool only cells of one assembly");
  }
  if (!cell.resolutions.empty()) {
    pool.resolutions = {
        std::lcm(pool.resolutions.empty() ? 1 : pool.resolutions.front(), cell.resolutions.front())};
    if (pool.resolutions.front() > max_chromosome_length) {
      refuse_file(cell.where(), "its bins share no size with the other cells'",
                  "Pool cells of one resolution");
    }
  }
  if (cell.bare_prediction) pool.bare_prediction = cell.bare_prediction;
  pool.report.add(cell.report);
}

SourceInfo empty_pool(const std::string& name, std::size_t cells) {
  return {.name = name,
          .format = "pool",
          .report = {.layout = "the sum of " + counted(cells, "cell")},
          .is_pool = true};
}

MapPtr sum_cells(const std::vector<CellEntry>& cells, const GenomePtr& genome, Bp resolution,
                 const Job& job) {
  MapPool pool(Bins(genome, resolution));
  job.pipeline(
      cells.size(),
      [&](std::size_t at) {
        const MapPtr map = cells[at].load(job.alone())->map(resolution, job.alone());
        return in_memory(onto_genome(map, genome, job.alone()), job.alone());
      },
      [&](const SparseMapPtr& map) { pool.add(*map); });
  return std::move(pool).sum();
}

/// The depth of the shallowest of some cells, worked out once for each resolution.
class LeastDepth {
 public:
  explicit LeastDepth(std::vector<CellEntry> cells) : cells_(std::move(cells)) {}

  double at(Bp resolution, const Job& job) {
    return known_
        .get(resolution, job,
             [&] {
               std::vector<double> depths(cells_.size());
               job.for_each_part(cells_.size(), [&](std::size_t at, const Job& part) {
                 depths[at] = depth_of(
                     *cells_[at].load(part.part(0, 0.5))->map(resolution, part.part(0.5, 1)), part.quiet());
               });
               return std::make_shared<Small<double>>(std::ranges::min(depths));
             })
        ->value;
  }

 private:
  std::vector<CellEntry> cells_;
  Cache<Bp, Small<double>> known_{1 << 16};
};

/// `cell` with its raw counts thinned by `thin(map, random, job)`.
template <typename Thin>
std::function<SourcePtr(const Job&)> thinning_loader(const CellEntry& cell, std::uint64_t seed,
                                                     const Thin& thin) {
  return [=](const Job& job) {
    const SourcePtr source = cell.load(job);
    SourceInfo info = source->info();
    info.prediction.reset();
    info.report.layout += ", thinned";
    return std::make_shared<ComputedSource>(std::move(info), [=](Bp resolution, const Job& reading) {
      const auto whole = in_memory(source->map(resolution, reading.part(0, 0.3)), reading.quiet());
      if (!has_whole_counts(whole->pixels())) refuse_fractions(source->info(), "thinning");
      Random random = random_stream(seed, stable_hash(source->info().name));
      return thin(*whole, random, reading.part(0.3, 1)).kept;
    });
  };
}

CellEntry derived_entry(const std::string& name, const std::vector<CellEntry>& cells, std::string settings) {
  CellEntry entry{.name = name, .settings = std::move(settings)};
  for (const CellEntry& cell : cells) {
    entry.files.insert(entry.files.end(), cell.files.begin(), cell.files.end());
    entry.settings += std::format("\n{} {}", cell.name, cell.settings);
  }
  return entry;
}

}  // namespace

CellEntry pooled_cell(const std::string& name, std::vector<CellEntry> cells) {
  CellEntry entry = derived_entry(name, cells, "pool");
  entry.load = [name, members = std::make_shared<std::vector<CellEntry>>(std::move(cells))](const Job& job) {
    SourceInfo info = empty_pool(name, members->size());
    job.pipeline(
        members->size(), [&](std::size_t at) { return (*members)[at].load(job.alone())->info(); },
        [&](const SourceInfo& cell) { add_to_pool(info, cell); });
    const auto sum = [members, genome = info.genome](Bp resolution, const Job& reading) {
      return sum_cells(*members, genome, resolution, reading);
    };
    return std::make_shared<ComputedSource>(std::move(info), sum);
  };
  return entry;
}

std::vector<CellEntry> depth_matched_cells(const std::vector<CellEntry>& cells, std::uint64_t seed) {
  const auto least_depth = std::make_shared<LeastDepth>(cells);
  std::vector<CellEntry> matched;
  for (const CellEntry& cell : cells) {
    CellEntry& entry = matched.emplace_back(derived_entry(cell.name, cells, std::format("matched {}", seed)));
    // It depends on all the cells, but the first file is the one that it is known by.
    std::iter_swap(entry.files.begin(), std::ranges::find(entry.files, cell.file()));
    entry.load =
        thinning_loader(cell, seed, [least_depth](const SparseMap& map, Random& random, const Job& job) {
          return split_to_depth(map, least_depth->at(map.bins().resolution(), job), random);
        });
  }
  return matched;
}

CellEntry thinned_cell(const CellEntry& cell, double fraction, std::uint64_t seed) {
  CellEntry entry = derived_entry(cell.name, {cell}, std::format("thinned {} {}", fraction, seed));
  entry.load =
      thinning_loader(cell, seed, [fraction](const SparseMap& map, Random& random, const Job& /*job*/) {
        return split_by_fraction(map, fraction, random);
      });
  return entry;
}

CellEntry cropped_cell(const CellEntry& cell, const std::string& region) {
  CellEntry entry = derived_entry(cell.name, {cell}, region);
  entry.load = [=](const Job& job) {
    const SourcePtr source = cell.load(job);
    SourceInfo info = source->info();
    info.prediction.reset();
    return std::make_shared<ComputedSource>(std::move(info), [=](Bp resolution, const Job& reading) {
      const MapPtr map = source->map(resolution, reading);
      return cropped(map, map->bins().of(parse_region(map->bins().genome(), region)));
    });
  };
  return entry;
}

SourceInfo describe_pool(const std::string& name, const std::vector<const SourceInfo*>& cells) {
  SourceInfo info = empty_pool(name, cells.size());
  for (const SourceInfo* cell : cells) add_to_pool(info, *cell);
  return info;
}

}  // namespace hiclens
