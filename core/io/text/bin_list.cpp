#include "io/text/bin_list.hpp"

#include "base/cache.hpp"
#include "base/files.hpp"
#include "io/cell_names.hpp"
#include "io/text/numbers.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

struct ListedBin {
  int chromosome = 0;
  Bp start = 0;
  Bp end = 0;
  /// The whole number in its fourth column.
  std::optional<Bp> number;
};

std::optional<Bp> whole_number(std::string_view field) {
  const auto number = field.find('.') == std::string_view::npos ? parse_position(field) : std::nullopt;
  return number ? std::optional(static_cast<Bp>(*number)) : std::nullopt;
}

BinList read_bed(const fs::path& file, const Job& job) {
  BinList list;
  std::vector<ListedBin> bins;
  Fields fields;
  for_each_line(file, job, [&](std::string_view line, std::size_t number) {
    fields.split(line, likely_separator(line));
    const auto start = parse_position(fields[1]);
    const auto end = parse_position(fields[2]);
    if (!start && !end && bins.empty()) return;  // a title or a header
    if (!start || end <= start || end > max_chromosome_length || std::ssize(bins) > max_bins)
      refuse_line(file, number, line, "is not a bin's chromosome, start and end");
    bins.push_back({list.chromosomes(fields[0]), static_cast<Bp>(*start), static_cast<Bp>(*end),
                    whole_number(fields[3])});
  });
  // HiC-Pro numbers every bin, in rising order. cooler's fourth column is a weight, which may happen to be
  // whole.
  const auto is_out_of_order = [](const ListedBin& one, const ListedBin& next) {
    return next.number <= one.number;
  };
  const bool is_numbered =
      !bins.empty() && bins.front().number && std::ranges::adjacent_find(bins, is_out_of_order) == bins.end();
  list.first_number = is_numbered && bins.front().number > 0 ? 1 : 0;
  const std::vector<std::string> names = list.chromosomes.names();
  for (Bp row = 0; const ListedBin& bin : bins) {
    list.add(is_numbered ? bin.number.value_or(0) - list.first_number : row++, names[bin.chromosome],
             bin.start, bin.end);
  }
  return list;
}

BinList read_fragment_ends(const fs::path& file, const Job& job) {
  BinList list{.first_number = 1};
  Fields fields;
  for_each_line(file, job, [&](std::string_view line, std::size_t number) {
    fields.split(line, likely_separator(line));
    const auto fend = whole_number(fields[0]);
    const auto position = whole_number(fields[2]);
    if (!fend && list.places.empty()) return;  // a title or a header
    if (!fend || !position || position > max_chromosome_length || std::ssize(list.places) > max_bins)
      refuse_line(file, number, line, "is not a fragment end's number, chromosome and position");
    list.add(*fend - list.first_number, fields[1], *position, *position);
  });
  return list;
}

}  // namespace

void BinList::add(Bp index, std::string_view chromosome, Bp start, Bp end) {
  const int number = chromosomes(chromosome);
  lengths.resize(chromosomes.names().size());
  lengths[number] = std::max(lengths[number], end);
  width = std::max(width, end - start);
  last = std::max(last, index);
  places[index] = {number, static_cast<std::int32_t>(start)};
}

fs::path bin_list_of(const fs::path& matrix, const TableLayout& layout, const ImportOptions& options) {
  if (!options.bins_file.empty() || !options.chromosome.empty()) return options.bins_file;
  const fs::path folder = fs::absolute(matrix).parent_path();
  std::vector<fs::path> places;
  if (layout.places == TableLayout::Places::fragment_ends) {
    places = {folder / "GATC.fends", folder.parent_path() / "GATC.fends"};
  } else {
    constexpr std::string_view iced = "_iced";
    std::string stem = cell_name_of(matrix);
    if (stem.ends_with(iced)) stem.resize(stem.size() - iced.size());
    // HiC-Pro keeps the bins of iced/SIZE in raw/SIZE.
    const fs::path raw = folder.parent_path().parent_path() / "raw" / folder.filename();
    places = {folder / (stem + "_abs.bed"), folder / (stem + ".bed"), raw / (stem + "_abs.bed")};
  }
  for (const fs::path& plain : places) {
    for (const fs::path& file : {plain, fs::path(plain).concat(".gz")}) {
      if (std::error_code unknown; fs::exists(file, unknown)) return file;
    }
  }
  return {};
}

std::shared_ptr<const BinList> read_bin_list(const fs::path& file, const TableLayout& layout,
                                             const Job& job) {
  // All the cells of a study share one list, and that of fragment ends has millions of rows.
  static Cache<std::pair<std::string, TableLayout::Places>, BinList> lists(std::size_t{1} << 30);
  return lists.get({file_stamp(file), layout.places}, job, [&] {
    const auto read = layout.places == TableLayout::Places::fragment_ends ? read_fragment_ends : read_bed;
    return std::make_shared<const BinList>(read(file, job));
  });
}

}  // namespace hiclens
