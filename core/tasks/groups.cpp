#include "tasks/groups.hpp"

#include <format>
#include <numeric>

#include "analysis/contact_summary.hpp"
#include "base/cache.hpp"
#include "contacts/pooling.hpp"
#include "contacts/sampling.hpp"
#include "tasks/enhancer.hpp"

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

/// Calls `add`, and names the cell if it does not fit with the others.
template <typename Add>
void add_to_pool(const SourceInfo& cell, Add add) {
  try {
    add();
  } catch (const UserError& error) {
    refuse_file(cell.where(), error.what(), "Pool only cells of one assembly");
  }
}

/// The genome that holds every cell, and the finest resolution that all can give.
SourceInfo describe_pool(const std::string& name, const std::vector<CellEntry>& cells, const Job& job) {
  SourceInfo info{.name = name, .format = "pool"};
  info.report.layout = "the sum of " + counted(static_cast<double>(cells.size()), "cell");
  Bp finest = 0;
  job.pipeline(
      cells.size(), [&](std::size_t at) { return cells[at].load(job.alone())->info(); },
      [&](const SourceInfo& cell) {
        add_to_pool(cell, [&] {
          info.genome = info.genome ? merged_genome(info.genome, *cell.genome) : cell.genome;
        });
        if (!cell.resolutions.empty()) finest = std::lcm(std::max<Bp>(finest, 1), cell.resolutions.front());
        if (finest > max_chromosome_length) {
          refuse_file(cell.where(), "its bins share no size with the other cells'",
                      "Pool cells of one resolution");
        }
        info.report.add(cell.report);
      });
  if (finest > 0) info.resolutions = {finest};
  return info;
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
      [&](const std::shared_ptr<const SparseMap>& map) { pool.add(*map); });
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
               return std::make_shared<Depth>(std::ranges::min(depths));
             })
        ->contacts;
  }

 private:
  struct Depth {
    double contacts;
    [[nodiscard]] static std::size_t bytes() { return 1; }
  };

  std::vector<CellEntry> cells_;
  Cache<Bp, Depth> known_{1000};
};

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
    SourceInfo info = describe_pool(name, *members, job);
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
    matched.emplace_back(derived_entry(cell.name, cells, std::format("matched {}", seed))).load =
        [=](const Job& job) {
          const SourcePtr source = cell.load(job);
          SourceInfo info = source->info();
          info.prediction.reset();
          info.report.layout += ", thinned to match in depth";
          return std::make_shared<ComputedSource>(std::move(info), [=](Bp resolution, const Job& reading) {
            const double depth = least_depth->at(resolution, reading.part(0, 0.7));
            const auto whole = in_memory(source->map(resolution, reading.part(0.7, 1)), reading.quiet());
            if (!has_whole_counts(whole->pixels())) refuse_fractions(source->info(), "matching depth");
            Random random = random_stream(seed, stable_hash(source->info().name));
            return split_to_depth(*whole, depth, random).kept;
          });
        };
  }
  return matched;
}

}  // namespace hiclens
