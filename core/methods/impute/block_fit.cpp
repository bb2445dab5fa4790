#include "methods/impute/block_fit.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/cache.hpp"
#include "base/error.hpp"

namespace hiclens {
namespace {

constexpr Bin most_bins_with_trans = 8000;

class BlockFit final : public Fit {
 public:
  BlockFit(const MethodSettings& settings, TableImputer imputer)
      : cells_(settings.cells),
        bulk_(settings.bulk),
        imputer_(std::move(imputer)),
        with_trans_(settings.parameters.at("trans") != 0),
        threshold_(static_cast<float>(settings.parameters.at("threshold"))) {
    const Bins& bins = cells_->bins();
    const auto size = static_cast<Bin>(settings.parameters.at("block-size"));
    if (size == 1) throw UserError("A block needs at least two bins. A block size of 0 means no blocks.");
    if (with_trans_ && bins.size() > most_bins_with_trans) {
      throw UserError(std::format(
          "With trans contacts the genome can have up to {} bins, not {}. Choose a coarser resolution.",
          format_count(most_bins_with_trans), format_count(bins.size())));
    }
    if (with_trans_) blocks_ = cut_into_blocks(bins.all().within(settings.region), size, bins.size());
    for (int at = 0; !with_trans_ && at < bins.genome().size(); ++at) {
      std::ranges::move(cut_into_blocks(bins.of(at).within(settings.region), size, settings.reach),
                        std::back_inserter(blocks_));
    }
    // Blocks equally far from the diagonal are about equally full, and pad each other little in a batch.
    std::ranges::stable_sort(
        blocks_, {}, [](const PairBlock& block) { return block.columns().begin - block.rows().begin; });
    const double entries =
        blocks_.empty() ? 1 : 2.0 * static_cast<double>(blocks_.front().size() * cells_->size());
    batch_size_ = static_cast<std::size_t>(std::clamp(imputer_.batch_entries / entries, 1.0, 256.0));
  }

  [[nodiscard]] Scope scope() const override { return with_trans_ ? Scope::genome : Scope::rows; }
  [[nodiscard]] std::string device() const override { return imputer_.device(); }

  void complete(const Job& job) const override {
    job.for_each_part((blocks_.size() + batch_size_ - 1) / batch_size_,
                      [this](std::size_t at, const Job& part) { std::ignore = batch(at, part); });
  }

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange rows, BinCount reach,
                             const Job& job) const override {
    const Bins& own = cell.map->bins();
    if (with_trans_ && own.genome().chromosomes() != cells_->bins().genome().chromosomes()) {
      throw UserError(
          "With trans contacts, all cells must list the same chromosomes in the same order. Convert them to "
          "one .scool first.");
    }
    const Bin shift = cells_->shift_from(own, own.chromosome_of(rows.begin));
    Band sums(rows, {1, reach});
    Band covers(rows, {1, reach});
    for (std::size_t at = 0; at < blocks_.size(); ++at) {
      const PairBlock& block = blocks_[at];
      const BinRange shared = block.rows().within(rows.shifted(shift));
      if (shared.empty()) continue;
      const auto results = batch(at / batch_size_, job.together().quiet());
      const std::vector<float> values = read(results->blocks[at % batch_size_], block, shared, cell.number);
      for (Bin row = shared.begin, next = 0; row < shared.end; ++row) {
        for (Bin column = block.columns_of(row).begin; column < block.columns_of(row).end; ++column, ++next) {
          if (column - row >= reach) continue;
          sums.at(row - shift, column - row) += values[next];
          ++covers.at(row - shift, column - row);
        }
      }
    }
    std::ranges::transform(sums.values(), covers.values(), sums.values().begin(),
                           [](float sum, float count) { return sum / std::max(count, 1.0F); });
    return sums;
  }

  [[nodiscard]] std::optional<Band> structural_chance(const CellProfile& /*cell*/, const Band& predicted,
                                                      const Job& /*job*/) const override {
    Band calls = predicted;
    for (float& value : calls.values()) value = value < threshold_ ? 1 : 0;
    return calls;
  }

  /// Not if most of its zeros lie so far out that even an average pixel expects under half a contact,
  /// or under a higher threshold.
  [[nodiscard]] bool calls_are_reliable(const CellProfile& cell, BinCount reach) const override {
    const Bins& bins = cell.map->bins();
    double zeros = 0;
    double hopeless = with_trans_ && bins.genome().size() > 1 &&
                              cells_->depth(cell.number) < 0.25 * bins.size() * bins.size()
                          ? 1e30
                          : 0;
    for (int at = 0; at < bins.genome().size(); ++at) {
      const std::vector<float>& expected = cell.chromosomes[at].expected;
      for (BinCount distance = 1; distance < std::min(reach, bins.of(at).size()) && !expected.empty();
           ++distance) {
        const double empty =
            std::exp(-static_cast<double>(expected[distance])) * (bins.of(at).size() - distance);
        zeros += empty;
        hopeless += expected[distance] < std::max(threshold_, 0.5F) ? empty : 0;
      }
    }
    return hopeless <= 0.6 * zeros;
  }

 private:
  /// Where a block's results lie in the file: each pair's row, and the values cell by cell.
  struct Stored {
    std::uint64_t rows_of_pairs = 0;
    std::uint64_t values = 0;
    std::size_t rows = 0;
    std::vector<int> column_of_cell;
  };
  struct Results {
    std::vector<Stored> blocks;

    /// None is ever dropped.
    [[nodiscard]] static std::size_t bytes() { return 0; }
  };

  [[nodiscard]] std::shared_ptr<const Results> batch(std::size_t number, const Job& job) const {
    return done_.get(number, job, [&] {
      std::vector<BlockTable> tables;
      for (std::size_t at = number * batch_size_; at < std::min((number + 1) * batch_size_, blocks_.size());
           ++at) {
        tables.push_back(tabulate(*cells_, bulk_.get(), blocks_[at], job));
      }
      // With one cell or none there is nothing to borrow, and the counts stay as they are.
      std::vector<const CountTable*> open;
      for (const BlockTable& block : tables) {
        if (block.table.counts.cols() >= 2) open.push_back(&block.table);
      }
      const std::vector<Matrix> imputed = open.empty() ? std::vector<Matrix>() : imputer_.impute(open, job);
      const auto results = std::make_shared<Results>();
      for (auto next = imputed.begin(); BlockTable& block : tables) {
        results->blocks.push_back(
            store(block.table.counts.cols() >= 2 ? *next++ : block.table.counts, block));
      }
      return results;
    });
  }

  Stored store(const Matrix& imputed, BlockTable& block) const {
    std::vector<float> values(imputed.size());
    for (std::ptrdiff_t row = 0; row < imputed.rows(); ++row) {
      for (std::ptrdiff_t column = 0; column < imputed.cols(); ++column) {
        // What is left of an exact zero after rounding errors would fill the file with specks.
        values[(column * imputed.rows()) + row] =
            imputed(row, column) > 1e-9 ? static_cast<float>(imputed(row, column)) : 0;
      }
    }
    return {file_.append(block.row_of_pair), file_.append(values), static_cast<std::size_t>(imputed.rows()),
            std::move(block.column_of_cell)};
  }

  /// A cell's values for the pairs of `rows`.
  [[nodiscard]] std::vector<float> read(const Stored& stored, const PairBlock& block, BinRange rows,
                                        std::size_t cell) const {
    std::vector<float> values(block.first_pair(rows.end) - block.first_pair(rows.begin));
    if (stored.column_of_cell[cell] < 0) return values;
    const auto column =
        file_.read<float>(stored.values, stored.column_of_cell[cell] * stored.rows, stored.rows);
    std::ranges::transform(
        file_.read<std::uint32_t>(stored.rows_of_pairs, block.first_pair(rows.begin), values.size()),
        values.begin(), [&](std::uint32_t row) { return column[row]; });
    return values;
  }

  std::shared_ptr<const CellStack> cells_;
  MapPtr bulk_;
  TableImputer imputer_;
  bool with_trans_;
  float threshold_;
  std::vector<PairBlock> blocks_;
  std::size_t batch_size_ = 1;
  mutable SpillFile file_;
  mutable Cache<std::size_t, Results> done_{1};
};

}  // namespace

TableImputer one_by_one(std::function<Matrix(const CountTable&, const Job&)> impute) {
  return {[impute = std::move(impute)](std::span<const CountTable* const> tables, const Job& job) {
    std::vector<Matrix> imputed;
    for (const CountTable* table : tables) imputed.push_back(impute(*table, job));
    return imputed;
  }};
}

Method with_blocks(Method method, double threshold) {
  using Kind = Parameter::Kind;
  method.origin = Method::Origin::published;
  method.many_cells = true;
  method.calls_zeros = true;
  method.depends_on_region = true;
  method.parameters.insert(
      method.parameters.begin(),
      {{"block-size", "Block size (bins)",
        "The CUT step of Han, Xie and Lin (2021): squares of this side are imputed apart. 0 imputes all in "
        "one piece.",
        100, 0, 5000, Kind::whole},
       {"trans", "Between chromosomes too",
        "Impute the whole genome as one map, with contacts between chromosomes.", 0, 0, 1, Kind::on_off},
       {"threshold", "Structural below",
        "An observed zero whose imputed value is below this is called structural. 0 calls none.", threshold,
        0, 10}});
  return method;
}

FitPtr block_fit(const MethodSettings& settings, TableImputer imputer) {
  return std::make_shared<BlockFit>(settings, std::move(imputer));
}

}  // namespace hiclens
