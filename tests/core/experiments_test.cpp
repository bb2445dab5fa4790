// A random experiment is written in every layout and nesting, and must come back as the same cells and
// pixels.

#include <format>

#include "base/random.hpp"
#include "genome/assemblies.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

constexpr Bp bin_size = 500'000;

enum class Rows : std::uint8_t { contacts, pixels };

/// How files and folders are named: {0} is the cell, {1} the first chromosome, and {2} both.
struct Nesting {
  std::string_view path;
  bool has_cell = true;
};

/// {0} cell, {1} and {2} chromosomes, {3} and {4} positions or starts, {5} and {6} ends, {7} and {8} bin
/// numbers, {9} count, {10} a number for the row, and {11} one for the cell.
struct Layout {
  const char* name;
  Rows rows;
  std::string_view row;
  std::string_view header;

  [[nodiscard]] bool has(std::string_view field) const { return row.find(field) != std::string_view::npos; }
};

constexpr auto layouts = std::to_array<Layout>({
    {"plain", Rows::contacts, "{1}\t{3}\t{2}\t{4}"},
    {"4DN", Rows::contacts, "r{10}\t{1}\t{3}\t{2}\t{4}\t+\t-\tUU",
     "## pairs format v1.0\n#columns: readID chr1 pos1 chr2 pos2 strand1 strand2 pair_type\n"},
    {"dip-c", Rows::contacts, "{1},{3},.\t{2},{4},1"},
    {"NCC", Rows::contacts, "{1} {3} 9 1 99 + {2} {4} 9 1 99 - 1.1 {10} 0"},
    {"HiC-Pro", Rows::contacts, "r{10}\t{1}\t{3}\t+\t{2}\t{4}\t-\t300\tf1\tf2\t42\t42\t0-1"},
    {"Juicer short", Rows::contacts, "0 {1} {3} 5 16 {2} {4} 6"},
    {"Juicer medium", Rows::contacts, "{10} 0 {1} {3} 5 16 {2} {4} 6 60 60"},
    {"Juicer long", Rows::contacts, "0 {1} {3} 5 16 {2} {4} 6 60 9M ACGTACGTA 60 9M ACGTACGTA a{10} b{10}"},
    {"scHiCluster", Rows::contacts, "r{10}\t{1}\t{3}\ty\tz\t{2}\t{4}"},
    {"BEDPE of bases", Rows::contacts, "{1}\t{3}\t{5}\t{2}\t{4}\t{6}"},
    {"places", Rows::contacts, "{1}:{3} {2}:{4}"},
    {"Juicer with scores", Rows::pixels, "0 {1} {3} 0 0 {2} {4} 1 {9}"},
    {"starts", Rows::pixels, "{1},{3},{2},{4},{9}\r", "V1,V2,V3,V4,V5\r\n"},
    {"bin numbers", Rows::pixels, "{1} {7} {2} {8} {9}"},
    {"bg2", Rows::pixels, "{1}\t{3}\t{5}\t{2}\t{4}\t{6}\t{9}"},
    {"intervals", Rows::pixels, "{1}:{3}-{5}\t{2}:{4}-{6}\t{9}"},
    {"dump", Rows::pixels, "{3}\t{4}\t{9}.0"},
    {"triplets", Rows::pixels, "{7}\t{8}\t{9}"},
    {"R's row names", Rows::pixels, "\"{10}\" \"{1}\" {3} \"{2}\" {4} {9}",
     "\"V1\" \"V2\" \"V3\" \"V4\" \"V5\"\n"},
    {"named places", Rows::contacts, "r{10} {1}:{3} {2}:{4}"},
    {"Juicer with cells", Rows::contacts, "0 {1} {3} 0 16 {2} {4} 1 {0}"},
    {"Higashi without a header", Rows::pixels, "{0} {11} {1} {3} {2} {4} {9}"},
    {"cell first", Rows::contacts, "{0}\t{1}\t{3}\t{2}\t{4}"},
    {"cell last", Rows::contacts, "{1}\t{3}\t{2}\t{4}\t{0}"},
    {"cell first with counts", Rows::pixels, "{0}\t{1}\t{3}\t{2}\t{4}\t{9}"},
    {"cell after counts", Rows::pixels, "{1}\t{3}\t{2}\t{4}\t{9}\t{0}"},
    {"droplets", Rows::contacts, "{0}:r{10}\t{1}\t{3}\t{2}\t{4}\t+\t-\t{0}\t{0}",
     "#columns: readID chr1 pos1 chr2 pos2 strand1 strand2 barcode1 barcode2\n"},
    {"sci-Hi-C", Rows::contacts, "{1}\t{3}\t{5}\t{2}\t{4}\t{6}\tr{10}\t42\t42\t+\t-\t{0}\t{0}\tf1\t7\tf2\t9"},
    {"Higashi", Rows::pixels, "{0}\t{11}\t{1}\t{3}\t{2}\t{4}\t{9}",
     "cell_name\tcell_id\tchrom1\tpos1\tchrom2\tpos2\tcount\n"},
    {"from a spreadsheet", Rows::pixels, "{4};{2};{9};{3};{1};{0}\r",
     "Our cells;;;;;\r\nPos B;Chr B;Count;Pos A;Chr A;Cell Barcode\r\nbp;;;bp;;\r\n"},
});

constexpr auto nestings = std::to_array<Nesting>({
    {"{0}.txt"},
    {"{0}_{2}.txt"},
    {"{2}.{0}.txt"},
    {"{0}/{2}.txt"},
    {"{0}/{0}.{2}.tsv"},
    {"{1}/{0}_{2}.txt"},
    {"{1}/{0}.txt"},
    {"{0}/trans/{2}.txt"},
    {"all.txt", false},
    {"{2}.txt", false},
});

bool suits(const Layout& layout, const Nesting& nesting) {
  const bool names_both = nesting.path.find("{2}") != std::string_view::npos;
  return layout.has("{0}") != nesting.has_cell && (layout.has("{1}") || names_both);
}

using Experiment = std::map<std::string, Contacts>;

Experiment random_experiment(Random& random) {
  const auto& chromosomes = find_assembly("mm10")->chromosomes();
  Experiment cells;
  for (auto count = 2 + uniform_below(random, 3); std::ssize(cells) < count;) {
    std::string barcode;
    while (barcode.size() < 14) barcode += std::string_view("ACGT")[uniform_below(random, 4)];
    cells[barcode] = synthetic_contacts({.chromosomes = {chromosomes.begin(), chromosomes.begin() + 3},
                                         .contacts = 150 + static_cast<int>(uniform_below(random, 150)),
                                         .seed = random()});
    // A base just before a bin's start would lie in the next bin if it were counted from 0.
    for (Contact& contact : cells[barcode]) {
      contact.position1 &= ~1;
      contact.position2 &= ~1;
    }
  }
  return cells;
}

/// One for each pixel, at its bins' starts.
Contacts as_pixels(const Contacts& contacts, const Bins& bins) {
  Contacts rows;
  for (const Pixel& pixel : all_pixels(*bin_contacts(contacts, bins, {}))) {
    const Region first = bins.region_of(pixel.row);
    const Region second = bins.region_of(pixel.column);
    rows.push_back({first.chromosome, static_cast<std::int32_t>(first.start), second.chromosome,
                    static_cast<std::int32_t>(second.start), static_cast<float>(pixel.value)});
  }
  return rows;
}

/// By the files' paths.
std::map<std::string, std::string> written(const Experiment& cells, const Layout& layout,
                                           const Nesting& nesting, const Bins& bins) {
  std::map<std::string, std::string> files;
  const bool is_binned = layout.rows == Rows::pixels;
  int row = 0;
  for (int number = 0; const auto& [cell, contacts] : cells) {
    for (const Contact& contact : is_binned ? as_pixels(contacts, bins) : contacts) {
      const std::string& first = bins.genome()[contact.chromosome1].name;
      const std::string& second = bins.genome()[contact.chromosome2].name;
      const std::string both = first == second ? first : std::format("{}_{}", first, second);
      const std::array<Bp, 2> starts{contact.position1 + (is_binned ? 0 : 1),
                                     contact.position2 + (is_binned ? 0 : 1)};
      const std::array ends{starts[0] + (is_binned ? bin_size : 1), starts[1] + (is_binned ? bin_size : 1)};
      const std::array numbers{starts[0] / bin_size, starts[1] / bin_size};
      std::string& text =
          files
              .try_emplace(std::vformat(nesting.path, std::make_format_args(cell, first, both)),
                           layout.header)
              .first->second;
      text += std::vformat(layout.row,
                           std::make_format_args(cell, first, second, starts[0], starts[1], ends[0], ends[1],
                                                 numbers[0], numbers[1], contact.count, ++row, number));
      text += '\n';
    }
    ++number;
  }
  return files;
}

class ExperimentsTest : public QObject {
  Q_OBJECT

 private slots:
  void it_comes_back_whole_data() {
    QTest::addColumn<int>("index");
    for (int index = 0; const Layout& layout : layouts) QTest::newRow(layout.name) << index++;
  }

  void it_comes_back_whole() {
    QFETCH(const int, index);
    const Layout& layout = layouts.at(index);
    const Bins bins(find_assembly("mm10"), bin_size);
    Random random(index);
    for (const Nesting& nesting : nestings) {
      if (!suits(layout, nesting)) continue;
      const Experiment cells = random_experiment(random);
      const Scratch scratch;
      for (const auto& [path, text] : written(cells, layout, nesting, bins)) scratch.write(path, text);
      const ImportOptions options{
          .genome = "mm10", .keep_duplicates = true, .bin_size = layout.has("{7}") ? bin_size : 0};
      std::vector<CellEntry> found;
      const std::string fault = refusal([&] { found = cells_of(scratch.path(), options); });
      QVERIFY2(found.size() == cells.size(),
               std::format("{}: {} {}", nesting.path, listed(names_of(found)), fault).c_str());
      for (const CellEntry& cell : found) {
        QVERIFY2(cells.contains(cell.name), cell.name.c_str());
        QVERIFY2(all_pixels(*cell.load({})->map(bin_size, {})) ==
                     all_pixels(*bin_contacts(cells.at(cell.name), bins, {})),
                 std::string(nesting.path).c_str());
      }
    }
  }
};

HICLENS_SUITE(ExperimentsTest);

}  // namespace
}  // namespace hiclens::test

#include "experiments_test.moc"
