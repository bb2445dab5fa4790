#include "io/hic/hic_reader.hpp"

#include <format>

#include "genome/assemblies.hpp"
#include "io/binary.hpp"
#include "io/cell_names.hpp"
#include "io/declared_genome.hpp"
#include "io/hic/hic_map.hpp"

namespace hiclens {
namespace {

class HicSource final : public ContactSource {
 public:
  HicSource(SourceInfo info, HicIndex index) : ContactSource(std::move(info)), index_(std::move(index)) {}

  [[nodiscard]] std::size_t bytes() const override { return 4096 + (64 * index_.matrix_positions.size()); }

 private:
  [[nodiscard]] MapPtr read(Bp resolution, Values /*values*/, const Job& job) const override {
    return read_hic_map(index_, Bins(info().genome, resolution), job);
  }

  HicIndex index_;
};

/// `first_real` is the file's number for our first chromosome: 1 if it starts with "All".
void read_footer(FileReader& reader, int first_real, int chromosomes, HicIndex& index) {
  reader.skip(index.version >= 9 ? 8 : 4);
  for (std::int32_t matrix = reader.count(16); matrix > 0; --matrix) {
    const std::string key = reader.text();
    const auto position = reader.read<std::int64_t>();
    reader.skip(4);
    const std::size_t bar = key.find('_');
    const double first = parse_number(key.substr(0, bar)).value_or(-1) - first_real;
    const double second = parse_number(key.substr(bar + 1)).value_or(-1) - first_real;
    reader.require(first >= -first_real && first <= second && second < chromosomes);
    if (first >= 0) index.matrix_positions[{static_cast<int>(first), static_cast<int>(second)}] = position;
  }
}

}  // namespace

SourcePtr read_hic(const std::filesystem::path& file, const ImportOptions& options, const Job& job) {
  FileReader reader(file);
  reader.skip(4);
  HicIndex index{.file = file, .version = reader.read<std::int32_t>()};
  if (index.version < 6 || index.version > 9) {
    refuse_file(file,
                std::format("it is a .hic file of version {}, and versions 6 to 9 are read", index.version),
                "Convert it to .mcool");
  }
  const auto footer = reader.read<std::int64_t>();
  // Juicer records an assembly's name here, or else the path of a chrom.sizes file.
  const GenomePtr named = find_assembly(reader.text());
  if (index.version >= 9) reader.skip(16);
  for (std::int32_t attribute = reader.count(2); attribute > 0; --attribute) {
    reader.text();
    reader.text();
  }
  std::vector<Chromosome> chromosomes;
  for (std::int32_t left = reader.count(6); left > 0; --left) {
    chromosomes.push_back(
        {reader.text(), index.version >= 9 ? reader.read<std::int64_t>() : reader.read<std::int32_t>()});
  }
  const bool starts_with_all = !chromosomes.empty() && lower_case(chromosomes.front().name) == "all";
  if (starts_with_all) chromosomes.erase(chromosomes.begin());

  SourceInfo info{.name = cell_name_of(file), .file = file, .format = std::format("hic v{}", index.version)};
  info.report.layout = info.format;
  for (std::int32_t left = reader.count(4); left > 0; --left) {
    info.resolutions.push_back(reader.read<std::int32_t>());
    reader.require(info.resolutions.back() > 0);
  }
  std::ranges::sort(info.resolutions);
  if (info.resolutions.empty()) {
    refuse_file(file, "it is binned only by restriction fragment, not in base pairs",
                "Write it again with resolutions in base pairs");
  }
  info.genome = genome_of_file(file, named ? named->name() : "", std::move(chromosomes));
  check_declared_genome(file, *info.genome, options);
  reader.seek(footer);
  read_footer(reader, starts_with_all ? 1 : 0, info.genome->size(), index);
  if (const double overruns = count_hic_overruns(index, info, job); overruns > 0) {
    info.report.dropped["past the end of a chromosome"] = overruns;
  }
  return std::make_shared<HicSource>(std::move(info), std::move(index));
}

}  // namespace hiclens
