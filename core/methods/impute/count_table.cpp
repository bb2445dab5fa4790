#include "methods/impute/count_table.hpp"

#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "base/error.hpp"
#include "numerics/algebra.hpp"

namespace hiclens {
namespace {

constexpr std::size_t most_pairs = 50'000'000;

struct Entry {
  std::int32_t column;
  float value;
};

[[noreturn]] void refuse_size() {
  throw UserError(
      "These cells are too many or too fine to impute in one piece. Choose a smaller block size or a "
      "region.");
}

/// Each pair's entries, in the order of their columns.
struct SparseRows {
  std::vector<std::size_t> starts;
  std::vector<Entry> entries;

  SparseRows(const std::vector<std::pair<std::uint32_t, Entry>>& unsorted, std::size_t pairs)
      : starts(pairs + 2), entries(unsorted.size()) {
    for (const auto& [pair, entry] : unsorted) ++starts[pair + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const auto& [pair, entry] : unsorted) entries[starts[pair + 1]++] = entry;
  }

  [[nodiscard]] std::span<const Entry> row(std::size_t pair) const {
    return std::span(entries).subspan(starts[pair], starts[pair + 1] - starts[pair]);
  }
};

}  // namespace

PairBlock::PairBlock(BinRange rows, BinRange columns, BinCount reach)
    : rows_(rows), columns_(columns), reach_(reach) {
  for (Bin row = rows.begin; row < rows.end; ++row)
    firsts_.push_back(firsts_.back() + columns_of(row).size());
  if (size() > most_pairs) refuse_size();
}

std::vector<PairBlock> cut_into_blocks(BinRange bins, BinCount size, BinCount reach) {
  if (bins.size() < 2) return {};
  if (size == 0) return {PairBlock(bins, bins, reach)};
  std::vector<BinRange> segments;
  for (Bin first = bins.begin; first < bins.end; first += size)
    segments.push_back(bins.within(BinRange{0, size}.shifted(std::min(first, bins.end - size))));
  std::vector<PairBlock> blocks;
  for (auto rows = segments.begin(); rows != segments.end(); ++rows) {
    for (auto columns = rows; columns != segments.end() && columns->begin - rows->end + 1 < reach; ++columns)
      blocks.emplace_back(*rows, *columns, bins.size());
  }
  return blocks;
}

BlockTable tabulate(const CellStack& cells, const ContactMap* bulk, const PairBlock& block, const Job& job) {
  BlockTable found;
  CountTable& table = found.table;
  std::vector<std::pair<std::uint32_t, Entry>> unsorted;
  const auto add = [&](const ContactMap& map, int column) {
    double total = 0;
    for (const Pixel& pixel : map.fetch(block.rows(), block.columns(), job)) {
      const BinRange columns = block.columns_of(pixel.row);
      if (!columns.contains(pixel.column)) continue;
      unsorted.emplace_back(block.first_pair(pixel.row) + pixel.column - columns.begin,
                            Entry{column, static_cast<float>(pixel.value)});
      total += pixel.value;
    }
    return total;
  };
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const auto column = static_cast<int>(table.totals.size());
    const double total = add(*cells.map(cell), column);
    found.column_of_cell.push_back(total > 0 ? column : -1);
    if (total > 0) table.totals.push_back(total);
  }
  const auto columns = static_cast<int>(table.totals.size());
  if (bulk != nullptr) add(*bulk, columns);

  const SparseRows rows(std::exchange(unsorted, {}), block.size());
  std::unordered_map<std::string_view, std::uint32_t> known;
  std::vector<std::size_t> first_pairs;
  found.row_of_pair.reserve(block.size());
  for (std::size_t pair = 0; pair < block.size(); ++pair) {
    const std::span entries = rows.row(pair);
    const auto [row, is_new] = known.try_emplace(
        {reinterpret_cast<const char*>(entries.data()), entries.size_bytes()}, first_pairs.size());
    if (is_new) {
      first_pairs.push_back(pair);
      table.weights.push_back(0);
    }
    ++table.weights[found.row_of_pair.emplace_back(row->second)];
  }
  if (static_cast<double>(first_pairs.size()) * columns > CountTable::most_entries) refuse_size();
  table.counts = Matrix::Zero(std::ssize(first_pairs), columns);
  table.bulk.resize(bulk != nullptr ? first_pairs.size() : 0);
  for (std::ptrdiff_t row = 0; row < table.counts.rows(); ++row) {
    for (const auto [column, value] : rows.row(first_pairs[row]))
      (column < columns ? table.counts(row, column) : table.bulk[row]) = value;
  }
  return found;
}

}  // namespace hiclens
