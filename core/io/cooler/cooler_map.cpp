#include "io/cooler/cooler_map.hpp"

#include <cmath>
#include <utility>

#include "contacts/triangles.hpp"
#include "io/cooler/column_reader.hpp"

namespace hiclens {
namespace {

constexpr std::size_t pixels_per_read = 1 << 15;

struct Columns {
  ColumnReader row_offsets;
  ColumnReader rows;
  ColumnReader columns;
  ColumnReader values;
  bool is_said_to_be_empty;

  Columns(const std::filesystem::path& file, const HighFive::Group& group, const std::string& value_column)
      : row_offsets(file, group, "indexes/bin1_offset"),
        rows(file, group, "pixels/bin1_id"),
        columns(file, group, "pixels/bin2_id"),
        values(file, group, "pixels/" + value_column),
        is_said_to_be_empty(attribute_text(group, "nnz") == "0") {}
};

class CoolerMap final : public ContactMap {
 public:
  CoolerMap(std::filesystem::path file, const Bins& bins, std::unique_ptr<Columns> stored, bool square,
            const Job& job)
      : ContactMap(bins), file_(std::move(file)), stored_(std::move(stored)), square_(square) {
    if (stored_->row_offsets.size() != static_cast<std::size_t>(bins.size()) + 1) refuse_index();
    offsets_ = stored_->row_offsets.read_all<std::int64_t>(job);
    // cooler leaves the columns of an empty map at the length that it reserved.
    const bool is_empty = offsets_.back() == 0 && stored_->is_said_to_be_empty;
    if (offsets_.front() != 0 || !std::ranges::is_sorted(offsets_) ||
        (!is_empty && std::cmp_not_equal(offsets_.back(), stored_->rows.size()))) {
      refuse_index();
    }
  }

  [[nodiscard]] BinCount block_rows() const override { return block_rows_for(offsets_.back()); }
  [[nodiscard]] std::size_t bytes() const override {
    return (offsets_.size() * 16) +
           (3 * std::min<std::size_t>(8 * offsets_.back(), ColumnReader::cache_bytes));
  }

  /// In square storage this includes pixels below the diagonal.
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override {
    Pixels pixels;
    const auto begin = static_cast<std::size_t>(offsets_[rows.begin]);
    const auto end = static_cast<std::size_t>(offsets_[rows.end]);
    if (columns.end == bins().size()) pixels.reserve(std::min<std::size_t>(end - begin, 1 << 22));
    std::vector<std::int64_t> column_ids(std::min(pixels_per_read, end - begin));
    std::vector<double> values(column_ids.size());
    Bin row = rows.begin;
    for (std::size_t first = begin; first < end; first += pixels_per_read) {
      const std::size_t count = std::min(pixels_per_read, end - first);
      stored_->columns.read(first, std::span(column_ids).first(count), job);
      stored_->values.read(first, std::span(values).first(count), job);
      for (std::size_t at = 0; at < count; ++at) {
        while (std::cmp_less_equal(offsets_[row + 1], first + at)) ++row;
        const std::int64_t column = column_ids[at];
        if (column < (square_ ? 0 : row) || column >= bins().size()) refuse_index();
        // Tools that correct a matrix store NaN for a pixel without a value.
        if (!columns.contains(static_cast<Bin>(column)) || values[at] == 0 || !std::isfinite(values[at]))
          continue;
        const Pixel pixel{row, static_cast<Bin>(column), values[at]};
        if (!pixels.empty() && pixels.back().key() >= pixel.key()) refuse_index();
        pixels.push_back(pixel);
      }
    }
    if (begin < end) check_row_of(end - 1, row, job);
    return pixels;
  }

 private:
  /// The index says which row a pixel is in; reading one stored row number checks it cheaply.
  void check_row_of(std::size_t pixel, Bin row, const Job& job) const {
    std::int64_t stored = 0;
    stored_->rows.read(pixel, std::span(&stored, 1), job);
    if (stored != row) refuse_index();
  }

  [[noreturn]] void refuse_index() const {
    refuse_file(file_,
                "its index does not match its pixels, as in files that old versions of cooler zoomify wrote",
                "Repair it with “hictk fix-mcool”, or write it again");
  }

  std::filesystem::path file_;
  std::unique_ptr<Columns> stored_;
  bool square_;
  std::vector<std::int64_t> offsets_;
};

}  // namespace

MapPtr read_cooler_map(const std::filesystem::path& file, const std::string& group, const Bins& bins,
                       const std::string& column, const Job& job) {
  bool square = false;
  auto stored = with_hdf5_file(file, [&](const HighFive::File& open) {
    const HighFive::Group cooler = open.getGroup(group);
    square = attribute_text(cooler, "storage-mode") == "square";
    return std::make_unique<Columns>(file, cooler, column);
  });
  auto map = std::make_shared<CoolerMap>(file, bins, std::move(stored), square, job);
  if (!square) return map;
  Pixels pixels = map->read(bins.all(), bins.all(), job);
  if (fold_to_upper(pixels, true).two_sided) {
    refuse_file(file, "it has square storage and is not symmetric",
                "Give a symmetric map, stored as “symmetric-upper”");
  }
  return std::make_shared<SparseMap>(bins, std::move(pixels));
}

}  // namespace hiclens
