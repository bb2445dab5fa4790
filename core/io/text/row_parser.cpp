#include "io/text/row_parser.hpp"

#include <format>
#include <unordered_map>

#include "io/cell_names.hpp"
#include "io/text/block_parser.hpp"
#include "io/text/field_kinds.hpp"
#include "io/text/named_columns.hpp"

namespace hiclens {
namespace {

/// Joins blocks in file order, renumbering their names.
struct TableBuilder {
  std::vector<ParsedCell> cells;
  NameNumbers chromosomes;
  NameNumbers cell_keys;
  std::vector<Alternative> alternatives;
  std::size_t contacts = 0;
  Bp widest_interval = 0;

  void add(const BlockRows& block) {
    std::vector<int> chromosome_of;
    for (const std::string& name : block.chromosomes.names()) chromosome_of.push_back(chromosomes(name));
    if (chromosome_of.empty()) chromosome_of.push_back(0);
    std::vector<int> cell_of;
    for (std::size_t start = 0; const std::size_t end : block.key_ends) {
      cell_of.push_back(cell_keys(std::string_view(block.cell_keys).substr(start, end - start)));
      start = end;
    }
    const std::size_t unnamed = block.entries.empty() ? 0 : 1;
    cells.resize(std::max({cells.size(), cell_keys.names().size(), block.empty_rows.size(), unnamed}));

    for (BlockRows::Entry entry : block.entries) {
      ParsedCell& cell = cells[cell_of.empty() ? entry.cell : cell_of[entry.cell]];
      ++cell.rows;
      cell.count_sum += entry.count;
      if (entry.contact.count == 0) continue;
      if (entry.fault != nullptr) {
        cell.dropped[entry.fault] += entry.contact.count;
        continue;
      }
      entry.contact.chromosome1 = chromosome_of[entry.contact.chromosome1];
      entry.contact.chromosome2 = chromosome_of[entry.contact.chromosome2];
      cell.contacts.push_back(entry.contact);
    }
    for (std::size_t cell = 0; cell < block.empty_rows.size(); ++cell)
      cells[cell].rows += block.empty_rows[cell];
    contacts += block.entries.size();
    alternatives.insert(alternatives.end(), block.alternatives.begin(), block.alternatives.end());
    widest_interval = std::max(widest_interval, block.widest_interval);
  }

  void require_within_limits(const std::filesystem::path& file) const {
    if (chromosomes.names().size() > max_table_chromosomes || cells.size() > max_table_barcodes) {
      refuse_file(
          file,
          std::format("a table may name up to {} and {}", counted(max_table_chromosomes, "chromosome"),
                      counted(max_table_barcodes, "barcode")),
          "Check that the right columns are read, or split it by cell");
    }
    if (contacts > max_table_rows) {
      refuse_file(file, std::format("a table may have up to {} rows", format_count(max_table_rows)),
                  "Split it by cell, or bin it into a .cool file first");
    }
  }
};

/// A key is a name, an id, or both. The id is added to a name that several cells share, and cells come in its
/// order.
void name_by_keys(std::vector<ParsedCell>& cells, const std::vector<std::string>& keys) {
  std::unordered_map<std::string, int> namesakes;
  for (const std::string& key : keys) ++namesakes[key.substr(0, key.find(cell_name_end))];
  std::vector<std::pair<double, std::size_t>> by_id;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::size_t end = keys[at].find(cell_name_end);
    const std::string name = keys[at].substr(0, end);
    const std::string id = keys[at].substr(end + 1);
    cells[at].name = namesakes[name] > 1 ? std::format("{}_{}", name, id) : name;
    if (cells[at].name.empty()) cells[at].name = "unnamed";
    if (const auto number = parse_number(id.empty() ? name : id)) by_id.emplace_back(*number, at);
  }
  if (by_id.size() < cells.size()) return;
  std::ranges::sort(by_id);
  std::vector<ParsedCell> sorted;
  sorted.reserve(by_id.size());
  for (const auto& [id, at] : by_id) sorted.push_back(std::move(cells[at]));
  cells = std::move(sorted);
}

/// Ids may start again on each plate, but one of the names may also be misspelt.
void note_renamed_ids(const std::vector<std::string>& keys, std::vector<std::string>& notes) {
  std::set<std::string> ids;
  for (const std::string& key : keys) {
    const std::string id = key.substr(key.find(cell_name_end) + 1);
    if (id.empty() || ids.insert(id).second) continue;
    notes.push_back(
        std::format("The id {} goes with several names, and each was taken for a cell", excerpt(id)));
    return;
  }
}

/// They are counted with the first true cell.
void drop_rows_without_cell(std::vector<ParsedCell>& cells) {
  const auto strays = std::ranges::stable_partition(
      cells, [](const ParsedCell& cell) { return !cell.dropped.contains(no_cell); });
  if (strays.size() == cells.size()) return;
  for (const ParsedCell& stray : strays) {
    cells.front().rows += stray.rows;
    for (const auto& [reason, count] : stray.dropped) cells.front().dropped[reason] += count;
  }
  cells.erase(strays.begin(), strays.end());
}

bool has_barcodes(const TableLayout& layout, const std::vector<ParsedCell>& cells) {
  const auto names_barcode = [](const TableColumn& column) {
    return tells_cell(column.role) && plain_name(column.name).find("barcode") != std::string::npos;
  };
  return std::ranges::any_of(layout.columns, names_barcode) ||
         2 * std::ranges::count_if(cells, is_barcode, &ParsedCell::name) > std::ssize(cells);
}

void name_cells(const std::filesystem::path& file, const TableLayout& layout,
                const std::vector<std::string>& keys, ParsedTable& table) {
  if (layout.has(Role::cell_count)) {
    auto cell = table.cells.begin();
    for (int column = 0; column < std::ssize(layout.columns); ++column) {
      if (layout.columns[column].role != Role::cell_count) continue;
      const std::string& heading = layout.columns[column].name;
      (cell++)->name = heading.empty() ? std::format("{}_{}", cell_name_of(file), column + 1) : heading;
    }
  } else if (!keys.empty()) {
    const int id_column = layout.column_of(Role::cell);
    if (id_column >= 0 && plain_name(layout.columns[id_column].name) == "cellid")
      note_renamed_ids(keys, table.notes);
    name_by_keys(table.cells, keys);
    drop_rows_without_cell(table.cells);
    table.cells_are_barcodes = has_barcodes(layout, table.cells);
  }
}

}  // namespace

ParsedTable parse_rows(const std::filesystem::path& file, const TableLayout& layout,
                       const ImportOptions& options, const Job& job) {
  // schic2 counts the reads of one molecule.
  const bool ignore_counts = options.ignore_counts || layout.places == TableLayout::Places::fragment_ends;
  TextStream stream(file);
  TableBuilder builder;
  const auto unpack = [&](std::size_t most) {
    std::vector<TextBlock> blocks;
    while (blocks.size() < most) {
      TextBlock block = stream.next(1 << 18);
      if (block.text.empty()) break;
      blocks.push_back(std::move(block));
    }
    return blocks;
  };
  // In each round one unit unpacks the next blocks and one joins the last, while the others parse those at
  // hand.
  constexpr std::size_t serial_units = 2;
  std::vector<BlockRows> parsed;
  for (std::vector<TextBlock> blocks = unpack(2); !blocks.empty() || !parsed.empty();) {
    std::vector<TextBlock> following;
    const std::vector<BlockRows> last = std::exchange(parsed, std::vector<BlockRows>(blocks.size()));
    job.quiet().for_each(blocks.size() + serial_units, [&](std::size_t unit) {
      if (unit == 0) {
        following = unpack(8 * static_cast<std::size_t>(job.threads()));
      } else if (unit == 1) {
        for (const BlockRows& rows : last) builder.add(rows);
      } else {
        parsed[unit - serial_units] = parse_block(file, layout, ignore_counts, blocks[unit - serial_units]);
      }
    });
    builder.require_within_limits(file);
    blocks = std::move(following);
    job.progress(stream.progress());
  }

  ParsedTable table{.cells = std::move(builder.cells),
                    .chromosome_names = builder.chromosomes.names(),
                    .has_counts = layout.has(Role::count) || layout.has(Role::cell_count),
                    .has_phases = layout.has(Role::phase1) || layout.has(Role::phase_probability) ||
                                  (layout.has(Role::locus1) && layout.places == TableLayout::Places::reads),
                    .widest_interval = builder.widest_interval};
  if (table.cells.empty()) return table;
  name_cells(file, layout, builder.cell_keys.names(), table);
  if (layout.has(Role::ambiguity)) {
    if (table.cells.front().contacts.size() != builder.alternatives.size())
      refuse_file(file, "ambiguity codes cannot be read beside cells, counts or qualities",
                  "Leave those columns unused");
    resolve_alternatives(table, builder.alternatives);
  }
  return table;
}

}  // namespace hiclens
