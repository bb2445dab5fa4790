#include "io/cooler/cooler_writer.hpp"

#include <bit>
#include <cstring>
#include <format>
#include <numeric>

#include "analysis/insulation.hpp"
#include "contacts/sampling.hpp"
#include "io/cooler/column_writer.hpp"
#include "io/cooler/hdf5_output.hpp"
#include "io/provenance.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;
using HighFive::Group;

constexpr int most_enum_chromosomes = 1000;  // HDF5 keeps an enumeration's names in 64 kB

void write_chromosomes(Group& cooler, const Genome& genome) {
  std::vector<std::string> names;
  std::vector<std::int32_t> lengths;
  std::size_t width = 1;
  for (const Chromosome& chromosome : genome.chromosomes()) {
    names.push_back(chromosome.name);
    lengths.push_back(static_cast<std::int32_t>(chromosome.length));
    width = std::max(width, chromosome.name.size());
  }
  const HighFive::FixedLengthStringType text(width, HighFive::StringPadding::NullPadded);
  cooler.createDataSet("chroms/name", HighFive::DataSpace(names.size()), text).write(names);
  cooler.createDataSet("chroms/length", lengths);
}

enum class ChromosomeId : std::int32_t {};  // NOLINT(performance-enum-size): the size is cooler's

void write_bins(ColumnWriter& writer, const Bins& bins) {
  const Genome& genome = bins.genome();
  const auto chromosome_type = [&]() -> HighFive::DataType {
    if (genome.size() > most_enum_chromosomes) return HighFive::create_datatype<std::int32_t>();
    std::vector<HighFive::EnumType<ChromosomeId>::member_def> members;
    members.reserve(genome.size());
    for (int at = 0; at < genome.size(); ++at)
      members.emplace_back(genome[at].name, static_cast<ChromosomeId>(at));
    return HighFive::EnumType<ChromosomeId>(members);
  };
  std::vector<std::int32_t> chromosomes;
  std::vector<std::int32_t> starts;
  std::vector<std::int32_t> ends;
  std::vector<std::int64_t> first_bins{0};
  for (int at = 0; at < genome.size(); ++at) {
    for (Bp start = 0; start < genome[at].length; start += bins.resolution()) {
      chromosomes.push_back(at);
      starts.push_back(static_cast<std::int32_t>(start));
      ends.push_back(static_cast<std::int32_t>(std::min(start + bins.resolution(), genome[at].length)));
    }
    first_bins.push_back(bins.of(at).end);
  }
  writer.append(writer.add("bins/chrom", chromosome_type, starts.size()), chromosomes);
  writer.append(writer.add<std::int32_t>("bins/start", starts.size()), starts);
  writer.append(writer.add<std::int32_t>("bins/end", starts.size()), ends);
  writer.append(writer.add<std::int64_t>("indexes/chrom_offset", first_bins.size()), first_bins);
}

/// Works out the weights from the pixels as they pass, so that a prediction is computed only once.
class WeightColumn {
 public:
  WeightColumn(ColumnWriter& writer, const CoolerContent& content)
      : writer_(writer), content_(content), column_(writer.add<double>("bins/weight", bins().size())) {}

  /// `near` are the pixels of `rows` that weights rest on. Rows come in order.
  void add(BinRange rows, const Pixels& near, const Job& job) {
    near_.insert(near_.end(), near.begin(), near.end());
    const BinRange chromosome = bins().of(bins().chromosome_of(rows.begin));
    if (rows.end < chromosome.end) return;
    const SparseMap band(bins(), std::exchange(near_, {}));
    writer_.append(column_, content_.visibility->weights(band, chromosome, job));
  }

 private:
  [[nodiscard]] const Bins& bins() const { return content_.values->bins(); }

  ColumnWriter& writer_;
  const CoolerContent& content_;
  ColumnWriter::Column column_;
  Pixels near_;
};

/// A column of values in the narrowest type that keeps them exactly, or float32 for a prediction.
class ValueColumn {
 public:
  ValueColumn(ColumnWriter& writer, const std::string& name, const ContactMap* counts, const Job& job) {
    std::size_t pixels = counts != nullptr ? 0 : std::numeric_limits<std::size_t>::max();
    if (counts != nullptr) {
      type_ = Type::int32;
      stream_pixels(*counts, counts->bins().all(), counts->bins().all(), job, [&](const Pixels& block) {
        pixels += block.size();
        const auto large = [](const Pixel& pixel) {
          return pixel.value > std::numeric_limits<std::int32_t>::max();
        };
        if (!has_whole_counts(block) || std::ranges::any_of(block, large)) type_ = Type::float64;
      });
    }
    most_pixels_ = pixels;
    const std::size_t chunk = name == "count" ? pixels : std::numeric_limits<std::size_t>::max();
    if (type_ == Type::int32) column_ = writer.add<std::int32_t>("pixels/" + name, chunk);
    if (type_ == Type::float32) column_ = writer.add<float>("pixels/" + name, chunk);
    if (type_ == Type::float64) column_ = writer.add<double>("pixels/" + name, chunk);
  }

  [[nodiscard]] ColumnWriter::Column column() const { return column_; }
  [[nodiscard]] std::size_t most_pixels() const { return most_pixels_; }
  [[nodiscard]] bool is_whole() const { return type_ == Type::int32; }

  [[nodiscard]] Bytes encode(const std::vector<double>& values) const {
    if (type_ == Type::int32) return encode_as<std::int32_t>(values);
    return type_ == Type::float32 ? encode_as<float>(values) : encode_as<double>(values);
  }

 private:
  enum class Type : std::uint8_t { int32, float32, float64 };

  template <typename Stored>
  static Bytes encode_as(const std::vector<double>& values) {
    Bytes bytes(values.size() * sizeof(Stored));
    for (std::size_t at = 0; at < values.size(); ++at) {
      const auto value = static_cast<Stored>(values[at]);
      std::memcpy(&bytes[at * sizeof value], &value, sizeof value);
    }
    return bytes;
  }

  Type type_ = Type::float32;
  ColumnWriter::Column column_ = 0;
  std::size_t most_pixels_ = 0;
};

double round_mantissa(double value) {
  constexpr std::uint64_t dropped = std::uint64_t{1} << (52U - 10U);
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(value) + (dropped / 2)) & ~(dropped - 1));
}

/// A block of pixels, column by column.
struct EncodedBlock {
  std::vector<Bin> rows;
  std::vector<Bin> columns;
  Bytes values;
  Bytes raw_counts;
  double sum = 0;
  BinRange bins;
  /// For the weights.
  Pixels near;
};

EncodedBlock encode(const CoolerContent& content, BinRange rows, const ValueColumn& value_column,
                    const std::optional<ValueColumn>& raw_column, const Job& job) {
  const auto [pixels, raw_counts] = content.fetch(rows, job);
  EncodedBlock block{
      .rows = std::vector<Bin>(pixels.size()), .columns = std::vector<Bin>(pixels.size()), .bins = rows};
  std::vector<double> values(pixels.size());

  for (std::size_t at = 0; at < pixels.size(); ++at) {
    const Pixel& pixel = pixels[at];
    block.rows[at] = pixel.row;
    block.columns[at] = pixel.column;
    values[at] = pixel.value;

    // A count that was carried over stays exact.
    if (content.rounded && pixel.value != raw_counts[at]) values[at] = round_mantissa(pixel.value);
    block.sum += values[at];
    if (content.visibility && pixel.distance() < Visibility::near_distance)
      block.near.push_back({pixel.row, pixel.column, values[at]});
  }
  block.values = value_column.encode(values);
  if (raw_column) block.raw_counts = raw_column->encode(raw_counts);
  return block;
}

void write_cooler(const GroupPtr& cooler, const CoolerContent& content, const Job& job) {
  const Bins& bins = content.values->bins();
  ColumnWriter writer(cooler);
  write_bins(writer, bins);
  std::optional<WeightColumn> weights;
  if (content.visibility) weights.emplace(writer, content);
  const Job scan = job.quiet();
  const ValueColumn values(writer, "count", content.raw_counts ? nullptr : content.values.get(), scan);
  std::optional<ValueColumn> raw_counts;
  if (content.raw_counts) raw_counts.emplace(writer, "raw_count", content.raw_counts.get(), scan);
  const auto rows = writer.add<Bin>("pixels/bin1_id", values.most_pixels());
  const auto columns = writer.add<Bin>("pixels/bin2_id", values.most_pixels());

  std::vector<std::int64_t> offsets(bins.size() + 1);
  double sum = 0;
  const std::vector<BinRange> blocks = content.values->blocks(bins.all());
  job.pipeline(
      blocks.size(),
      [&](std::size_t block) {
        writer.drain(job);
        return encode(content, blocks[block], values, raw_counts, job.alone());
      },
      [&](const EncodedBlock& block) {
        for (auto row = block.rows.begin(); row != block.rows.end();) {
          const auto next = std::upper_bound(row, block.rows.end(), *row);
          offsets[*row + 1] = next - row;
          row = next;
        }
        sum += block.sum;
        writer.append(rows, block.rows);
        writer.append(columns, block.columns);
        writer.append(values.column(), block.values);
        if (raw_counts) writer.append(raw_counts->column(), block.raw_counts);
        if (weights) weights->add(block.bins, block.near, job.alone());
      });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  writer.append(writer.add<std::int64_t>("indexes/bin1_offset", offsets.size()), offsets);
  writer.finish(job);

  const auto lock = lock_hdf5();
  Group& group = *cooler;
  write_chromosomes(group, bins.genome());
  set_format(group, "HDF5::Cooler", 3, content.metadata);
  set_text(group, "bin-type", "fixed");
  set_text(group, "storage-mode", "symmetric-upper");
  set_text(group, "genome-assembly", bins.genome().name().empty() ? "unknown" : bins.genome().name());
  set_text(group, "cell-name", content.cell_name);
  set_number(group, "bin-size", bins.resolution());
  set_number(group, "nbins", bins.size());
  set_number(group, "nchroms", bins.genome().size());
  set_number(group, "nnz", offsets.back());
  if (values.is_whole()) {
    set_number(group, "sum", std::llround(sum));
  } else {
    group.createAttribute("sum", sum);
  }
  if (bins.genome().size() > most_enum_chromosomes) {
    group.getDataSet("bins/chrom").createAttribute("enum_path", std::string("/chroms/name"));
  }
  if (weights) {
    HighFive::DataSet column = group.getDataSet("bins/weight");
    column.createAttribute("ignore_diags", std::int64_t{ignored_diagonals});
    column.createAttribute("kind", std::string(inverse_visibility));
  }
}

}  // namespace

CoolerContent::Rows CoolerContent::fetch(BinRange rows, const Job& job) const {
  Pixels pixels = values->fetch(rows, values->bins().all(), job);
  if (!raw_counts) return {std::move(pixels), {}};
  const Pixels raw = raw_counts->fetch(rows, values->bins().all(), job);
  Pixels lacking;
  std::ranges::set_difference(raw, pixels, std::back_inserter(lacking), {}, &Pixel::key, &Pixel::key);
  for (const Pixel& pixel : lacking) pixels.push_back({pixel.row, pixel.column, 0});
  std::ranges::inplace_merge(pixels, pixels.end() - std::ssize(lacking), {}, &Pixel::key);

  std::vector<double> counts(pixels.size());
  auto next = raw.begin();
  for (std::size_t at = 0; at < pixels.size() && next != raw.end(); ++at) {
    if (next->key() == pixels[at].key()) counts[at] = (next++)->value;
  }
  return {std::move(pixels), std::move(counts)};
}

void write_cool(const fs::path& file, const CoolerContent& content, const Job& job) {
  write_hdf5(file, [&](const GroupPtr& root) { write_cooler(root, content, job); });
}

void write_mcool(const fs::path& file, const std::vector<Bp>& resolutions,
                 const std::function<CoolerContent(Bp)>& level, const Job& job) {
  write_hdf5(file, [&](const GroupPtr& root) {
    const auto count = static_cast<double>(resolutions.size());
    for (double index = 0; const Bp resolution : resolutions) {
      const CoolerContent content = level(resolution);
      GroupPtr group;
      {
        const auto lock = lock_hdf5();
        if (index == 0) set_format(*root, "HDF5::MCOOL", 2, content.metadata);
        group = shared_handle(root->createGroup(std::format("resolutions/{}", resolution)));
      }
      write_cooler(group, content, job.part(index / count, (index + 1) / count));
      ++index;
    }
  });
}

}  // namespace hiclens
