#include "contacts/cell_stack.hpp"

#include "base/error.hpp"
#include "contacts/pooling.hpp"

namespace hiclens {
namespace {

/// A pixel's place holds its column and its row within a run of 64.
constexpr int row_bits = 6;
static_assert(max_bins <= 1 << (32 - row_bits));

struct Packed {
  std::uint32_t place;
  float value;
};

}  // namespace

class CellStack::StackedMap final : public ContactMap {
 public:
  StackedMap(const CellStack& stack, const Cell& cell)
      : ContactMap(stack.bins()), store_(stack.store_), cell_(cell) {}

  [[nodiscard]] BinCount block_rows() const override { return block_rows_for(cell_.starts.back()); }
  [[nodiscard]] std::size_t bytes() const override { return 0; }

 private:
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& /*job*/) const override {
    const std::vector<std::uint32_t>& starts = cell_.starts;
    const BinRange runs = BinRange{rows.begin >> row_bits, ((rows.end - 1) >> row_bits) + 1}.within(
        {0, static_cast<Bin>(starts.size()) - 1});
    Pixels pixels;
    if (runs.empty()) return pixels;
    const auto packed =
        store_->file.read<Packed>(cell_.place, starts[runs.begin], starts[runs.end] - starts[runs.begin]);
    pixels.reserve(packed.size());
    for (Bin run = runs.begin; run < runs.end; ++run) {
      for (const auto [place, value] :
           std::span(packed).subspan(starts[run] - starts[runs.begin], starts[run + 1] - starts[run])) {
        const Pixel pixel{(run << row_bits) + static_cast<Bin>(place % (1U << row_bits)),
                          static_cast<Bin>(place >> row_bits), value};
        if (rows.contains(pixel.row) && columns.contains(pixel.column)) pixels.push_back(pixel);
      }
    }
    return pixels;
  }

  std::shared_ptr<const Store> store_;
  const Cell& cell_;
};

CellStack::CellStack(std::size_t cells, const Load& load, const Job& job) {
  cells_.resize(cells);
  std::exception_ptr first_fault;
  const auto attempt = [&](std::size_t at, const auto& work) {
    try {
      work();
    } catch (const WriteError&) {
      throw;
    } catch (const UserError& error) {
      cells_[at] = {.problem = error.what()};
      if (at == 0) first_fault = std::current_exception();
    }
  };
  job.pipeline(
      cells,
      [&](std::size_t at) {
        MapPtr map;
        attempt(at, [&] { map = in_memory(load(at, job.alone()), job.alone()); });
        return std::pair(at, map);
      },
      [&](const std::pair<std::size_t, MapPtr>& loaded) {
        if (loaded.second)
          attempt(loaded.first, [&] { add(loaded.second, cells_[loaded.first], job.alone()); });
      });
  if (bins_) return;
  if (first_fault) std::rethrow_exception(first_fault);
  throw UserError("There are no cells.");
}

void CellStack::add(const MapPtr& map, Cell& cell, const Job& job) {
  const Bins& own = map->bins();
  if (bins_ && own.resolution() != bins_->resolution())
    throw UserError("its bins are not " + format_bp(bins_->resolution()) + " like the others'");
  // Chromosomes are only ever added at the end, so the cells so far keep their bins.
  const GenomePtr genome = bins_ ? merged_genome(bins_->shared_genome(), own.genome()) : own.shared_genome();
  const auto placed = in_memory(onto_genome(map, genome, job), job);
  std::vector<Packed> packed;
  packed.reserve(placed->pixels().size());
  for (const Pixel& pixel : placed->pixels()) {
    if (pixel.value < 0) throw UserError("it has negative values");
    cell.starts.resize((pixel.row >> row_bits) + 1, packed.size());
    packed.push_back({(static_cast<std::uint32_t>(pixel.column) << row_bits) + (pixel.row % (1U << row_bits)),
                      static_cast<float>(pixel.value)});
    cell.depth += pixel.distance() > 0 ? pixel.value : 0;
  }
  cell.starts.push_back(packed.size());
  cell.place = store_->file.append(packed);
  bins_ = placed->bins();
}

MapPtr CellStack::map(std::size_t cell) const { return std::make_shared<StackedMap>(*this, cells_.at(cell)); }

Bin CellStack::shift_from(const Bins& own, int chromosome) const {
  return bins().of(bins().genome().find(own.genome()[chromosome].name).value()).begin -
         own.of(chromosome).begin;
}

}  // namespace hiclens
