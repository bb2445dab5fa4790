#include "io/text/row_parser.hpp"

#include <format>
#include <limits>

#include "io/text/numbers.hpp"
#include "io/text/text_stream.hpp"

namespace hiclens {
namespace {

constexpr double phase_confidence = 0.75;

/// An .ncc line's place among the alternative mappings of one contact.
struct Alternative {
  double group = 0;
  /// In the "size.active" form, a size above 0 opens a group; otherwise a new id does.
  bool sized = false;
  bool active = true;
};

/// The rows of one block of text. Names are numbered within the block.
struct BlockRows {
  NameNumbers chromosomes;
  NameNumbers cell_names;
  std::vector<ParsedCell> cells;
  std::vector<Alternative> alternatives;
  Bp widest_interval = 0;
};

Homologue homologue_of(std::string_view field) {
  if (field == "0") return Homologue::paternal;
  return field == "1" ? Homologue::maternal : Homologue::unknown;
}

/// Why pairtools' two-letter pair type rules a contact out, or null.
const char* fault_of_pair_type(std::string_view type) {
  if (type.find_first_of("Dd") != std::string_view::npos) return "marked as duplicates";
  return type.find_first_of("NMWXnmwx") != std::string_view::npos ? "not uniquely mapped" : nullptr;
}

class BlockParser {
 public:
  BlockParser(const std::filesystem::path& file, const TableLayout& layout, const ImportOptions& options)
      : file_(file), layout_(layout), columns_(layout.columns), ignore_counts_(options.ignore_counts) {}

  BlockRows parse(const TextBlock& block) && {
    const int least_fields = columns_.least_fields();
    std::string divided;
    for (Lines lines(block.text); lines.next();) {
      line_ = lines.line();
      number_ = block.lines_before + lines.number();
      if (number_ < layout_.first_row_line || line_.starts_with('#') || is_blank(line_) ||
          line_ == layout_.header_line) {
        continue;
      }
      if (layout_.shape == TableLayout::Shape::dip_c) {
        divided = line_;
        std::ranges::replace_if(
            divided, [this](char c) { return c == ',' || c == '"' || c == layout_.separator; }, ' ');
        fields_.split(divided, ' ');
      } else {
        fields_.split(line_, layout_.separator);
      }
      if (fields_.size() < least_fields)
        refuse(std::format("has {} columns, not {}", fields_.size(), least_fields));
      add_row();
    }
    return std::move(rows_);
  }

 private:
  [[noreturn]] void refuse(std::string_view fault) const { refuse_line(file_, number_, line_, fault); }

  [[nodiscard]] std::int32_t position(int column) const {
    const auto value = parse_position(fields_[column]);
    if (!value || *value > max_chromosome_length) {
      refuse(std::format("has “{}” in column {}, where a position belongs", excerpt(fields_[column]),
                         column + 1));
    }
    return static_cast<std::int32_t>(*value);
  }

  int chromosome(int column) {
    if (column < 0) return 0;
    if (fields_[column].empty()) refuse(std::format("has no chromosome in column {}", column + 1));
    return rows_.chromosomes(fields_[column]);
  }

  ParsedCell& cell(std::size_t index) {
    if (index >= rows_.cells.size()) rows_.cells.resize(index + 1);
    return rows_.cells[index];
  }

  void read_homologues(Contact& contact) const {
    if (columns_.homologue[0] >= 0) {
      contact.homologue1 = homologue_of(fields_[columns_.homologue[0]]);
      contact.homologue2 = homologue_of(fields_[columns_.homologue[1]]);
    }
    for (int pair = 0; columns_.phase_probabilities >= 0 && pair < 4; ++pair) {
      if (parse_value(fields_[columns_.phase_probabilities + pair]) >= phase_confidence) {
        contact.homologue1 = static_cast<Homologue>(pair / 2);
        contact.homologue2 = static_cast<Homologue>(pair % 2);
      }
    }
  }

  void read_alternative() {
    const std::string_view field = fields_[columns_.ambiguity];
    const std::size_t point = field.find('.');
    const auto group = parse_number(field.substr(0, point));
    if (!group) refuse("has no ambiguity code in column 13");
    const bool sized = point != std::string_view::npos;
    rows_.alternatives.push_back({*group, sized, !sized || field.substr(point + 1) != "0"});
  }

  /// Adds `contact` with the count in `column`, or 1 if that is -1.
  void add_contact(ParsedCell& to, Contact contact, int column, const char* fault) {
    ++to.rows;
    if (column >= 0) {
      const auto count = parse_value(fields_[column]);
      if (!count && is_missing_value(fields_[column])) {
        ++to.dropped["rows without a value"];
        return;
      }
      if (!count || *count < 0 || *count > std::numeric_limits<float>::max()) {
        refuse(std::format("has “{}” in column {}, where a count of 0 or more belongs",
                           excerpt(fields_[column]), column + 1));
      }
      to.count_sum += *count;
      if (*count == 0) return;
      if (!ignore_counts_) contact.count = static_cast<float>(*count);
    }
    if (fault != nullptr) {
      to.dropped[fault] += contact.count;
    } else {
      to.contacts.push_back(contact);
    }
  }

  void add_row() {
    Contact contact{chromosome(columns_.chromosome[0]), position(columns_.position[0]),
                    chromosome(columns_.chromosome[1]), position(columns_.position[1])};
    read_homologues(contact);
    if (columns_.end[0] >= 0) {
      rows_.widest_interval =
          std::max<Bp>({rows_.widest_interval, position(columns_.end[0]) - contact.position1,
                        position(columns_.end[1]) - contact.position2});
    }
    if (columns_.ambiguity >= 0) read_alternative();
    if (columns_.first_cell_count >= 0) {
      if (fields_.size() != std::ssize(layout_.header)) {
        refuse(std::format("has {} columns, not {}", fields_.size(), layout_.header.size()));
      }
      for (int column = columns_.first_cell_count; column < fields_.size(); ++column) {
        add_contact(cell(column - columns_.first_cell_count), contact, column, nullptr);
      }
      return;
    }
    const char* fault = columns_.pair_type >= 0 ? fault_of_pair_type(fields_[columns_.pair_type]) : nullptr;
    add_contact(cell(columns_.cell >= 0 ? rows_.cell_names(fields_[columns_.cell]) : 0), contact,
                columns_.count, fault);
  }

  const std::filesystem::path& file_;
  const TableLayout& layout_;
  const TableColumns& columns_;
  bool ignore_counts_;
  Fields fields_;
  std::string_view line_;
  std::size_t number_ = 0;
  BlockRows rows_;
};

/// Keeps the contacts that have exactly one active mapping.
void drop_ambiguous(ParsedCell& cell, const std::vector<Alternative>& lines) {
  Contacts kept;
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end) {
    const auto continues = [&](const Alternative& line) {
      return line.sized ? line.group == 0 : line.group == lines[begin].group;
    };
    for (++end; end < lines.size() && continues(lines[end]);) ++end;
    const auto group = std::span(lines).subspan(begin, end - begin);
    if (std::ranges::count(group, true, &Alternative::active) == 1) {
      kept.push_back(
          cell.contacts[begin + (std::ranges::find(group, true, &Alternative::active) - group.begin())]);
    } else {
      ++cell.dropped["not uniquely mapped"];
    }
  }
  cell.contacts = std::move(kept);
}

/// Joins blocks in file order, renumbering their names.
struct TableBuilder {
  ParsedTable table;
  NameNumbers chromosomes;
  NameNumbers cell_names;
  std::vector<Alternative> alternatives;
  std::size_t contacts = 0;

  void add(const BlockRows& block) {
    std::vector<int> numbers;
    for (const std::string& name : block.chromosomes.names()) numbers.push_back(chromosomes(name));
    if (numbers.empty()) numbers.push_back(0);
    for (std::size_t index = 0; index < block.cells.size(); ++index) {
      const std::size_t at =
          block.cell_names.names().empty() ? index : cell_names(block.cell_names.names()[index]);
      if (at >= table.cells.size()) table.cells.resize(at + 1);
      ParsedCell& to = table.cells[at];
      const ParsedCell& from = block.cells[index];
      for (Contact contact : from.contacts) {
        contact.chromosome1 = numbers[contact.chromosome1];
        contact.chromosome2 = numbers[contact.chromosome2];
        to.contacts.push_back(contact);
      }
      contacts += from.contacts.size();
      to.rows += from.rows;
      to.count_sum += from.count_sum;
      for (const auto& [reason, count] : from.dropped) to.dropped[reason] += count;
    }
    alternatives.insert(alternatives.end(), block.alternatives.begin(), block.alternatives.end());
    table.widest_interval = std::max(table.widest_interval, block.widest_interval);
  }
};

}  // namespace

ParsedTable parse_rows(const std::filesystem::path& file, const TableLayout& layout,
                       const ImportOptions& options, const Job& job) {
  TextStream stream(file);
  TableBuilder builder;
  // In each round one unit unpacks the next blocks while the others parse those at hand.
  const auto unpack = [&](std::size_t most) {
    std::vector<TextBlock> blocks;
    while (blocks.size() < most) {
      TextBlock block = stream.next(1 << 18);
      if (block.text.empty()) break;
      blocks.push_back(std::move(block));
    }
    return blocks;
  };
  for (std::vector<TextBlock> blocks = unpack(2); !blocks.empty();) {
    std::vector<TextBlock> following;
    std::vector<BlockRows> parsed(blocks.size());
    job.quiet().for_each(blocks.size() + 1, [&](std::size_t unit) {
      if (unit == 0) {
        following = unpack(8 * static_cast<std::size_t>(job.threads()));
      } else {
        parsed[unit - 1] = BlockParser(file, layout, options).parse(blocks[unit - 1]);
      }
    });
    for (const BlockRows& rows : parsed) builder.add(rows);
    if (builder.chromosomes.names().size() * builder.table.cells.size() > 100 * max_table_names)
      refuse_file(file, "it names too many chromosomes and cells",
                  "Check that the right columns are read, or split it by cell");
    if (builder.contacts > max_table_rows) {
      refuse_file(file, std::format("a table may have up to {} rows", format_count(max_table_rows)),
                  "Split it by cell, or bin it into a .cool file first");
    }
    blocks = std::move(following);
    job.progress(stream.progress());
  }

  ParsedTable table = std::move(builder.table);
  const TableColumns& columns = layout.columns;
  for (std::size_t index = 0; index < table.cells.size(); ++index) {
    ParsedCell& cell = table.cells[index];
    cell.chromosome_names = builder.chromosomes.names();
    if (columns.cell >= 0) cell.name = builder.cell_names.names()[index];
    if (columns.first_cell_count >= 0) cell.name = layout.header[columns.first_cell_count + index];
  }
  if (columns.ambiguity >= 0 && !table.cells.empty())
    drop_ambiguous(table.cells.front(), builder.alternatives);
  table.has_counts = columns.count >= 0 || columns.first_cell_count >= 0;
  if (layout.exact_positions) table.coordinates = Coordinates::positions;
  return table;
}

}  // namespace hiclens
