#include "io/text/block_parser.hpp"

#include <format>
#include <limits>

#include "io/text/field_kinds.hpp"
#include "io/text/numbers.hpp"

namespace hiclens {
namespace {

constexpr double phase_confidence = 0.75;

/// The columns of one end of a contact, from 0; -1 is none.
struct EndColumns {
  int chromosome;
  int position;
  int end;
  int locus;
  int phase;
};

struct End {
  int chromosome = 0;
  std::int32_t position = 0;
  Homologue homologue = Homologue::unknown;
};

std::vector<int> columns_with(const TableLayout& layout, std::initializer_list<Role> roles) {
  std::vector<int> found;
  for (const Role role : roles) {
    for (int column = 0; column < std::ssize(layout.columns); ++column) {
      if (layout.columns[column].role == role) found.push_back(column);
    }
  }
  return found;
}

/// How many fields a row needs.
int least_fields(const TableLayout& layout) {
  const auto is_needed = [](const TableColumn& column) {
    return column.role != Role::unused && column.role != Role::strand && column.role != Role::quality;
  };
  return static_cast<int>(layout.columns.rend() -
                          std::find_if(layout.columns.rbegin(), layout.columns.rend(), is_needed));
}

Homologue homologue_of(std::string_view field) {
  if (field == "0") return Homologue::paternal;
  return field == "1" ? Homologue::maternal : Homologue::unknown;
}

class BlockParser {
 public:
  BlockParser(const std::filesystem::path& file, const TableLayout& layout, bool ignore_counts)
      : file_(file),
        layout_(layout),
        ignore_counts_(ignore_counts),
        first_{layout.column_of(Role::chromosome1), layout.column_of(Role::position1),
               layout.column_of(Role::end1), layout.column_of(Role::locus1), layout.column_of(Role::phase1)},
        second_{layout.column_of(layout.has(Role::chromosome2) ? Role::chromosome2 : Role::chromosome1),
                layout.column_of(Role::position2), layout.column_of(Role::end2),
                layout.column_of(Role::locus2), layout.column_of(Role::phase2)},
        count_(layout.column_of(Role::count)),
        pair_type_(layout.column_of(Role::pair_type)),
        ambiguity_(layout.column_of(Role::ambiguity)),
        cell_(columns_with(layout, {Role::cell_name, Role::cell, Role::barcode_in_name})),
        cell_counts_(columns_with(layout, {Role::cell_count})),
        qualities_(columns_with(layout, {Role::quality})),
        phase_probabilities_(columns_with(layout, {Role::phase_probability})) {
    rows_.empty_rows.resize(cell_counts_.size());
  }

  BlockRows parse(const TextBlock& block) && {
    const int needed = least_fields(layout_);
    for (Lines lines(block.text); lines.next();) {
      line_ = lines.line();
      number_ = block.lines_before + lines.number();
      if (!layout_.is_row(line_, number_)) continue;
      fields_.split(line_, layout_.separator);
      if (fields_.size() < needed || (!cell_counts_.empty() && fields_.size() > std::ssize(layout_.columns)))
        refuse(std::format("has {} columns, not {}", fields_.size(), needed));
      add_row();
    }
    return std::move(rows_);
  }

 private:
  [[noreturn]] void refuse(std::string_view fault) const { refuse_line(file_, number_, line_, fault); }

  [[noreturn]] void refuse_field(int column, std::string_view wanted) const {
    refuse(
        std::format("has “{}” in column {}, where {} belongs", excerpt(fields_[column]), column + 1, wanted));
  }

  [[nodiscard]] std::int32_t position(int column) const {
    const auto value = parse_position(fields_[column]);
    if (!value || *value > max_chromosome_length) refuse_field(column, "a position");
    return static_cast<std::int32_t>(*value);
  }

  End read_locus(int column) {
    const auto locus = parse_locus(fields_[column]);
    if (!locus) refuse_field(column, "a chromosome with a position");
    if (locus->end) rows_.widest_interval = std::max(rows_.widest_interval, *locus->end - locus->start);
    return {rows_.chromosomes(locus->chromosome), static_cast<std::int32_t>(locus->start),
            homologue_of(locus->phase)};
  }

  End read_end(const EndColumns& columns) {
    End end = columns.locus >= 0 ? read_locus(columns.locus) : End{.position = position(columns.position)};
    if (columns.locus < 0 && columns.chromosome >= 0) {
      if (fields_[columns.chromosome].empty())
        refuse(std::format("has no chromosome in column {}", columns.chromosome + 1));
      end.chromosome = rows_.chromosomes(fields_[columns.chromosome]);
    }
    if (columns.end >= 0)
      rows_.widest_interval = std::max<Bp>(rows_.widest_interval, position(columns.end) - end.position);
    if (columns.phase >= 0) end.homologue = homologue_of(fields_[columns.phase]);
    return end;
  }

  Contact read_contact() {
    const End first = read_end(first_);
    const End second = read_end(second_);
    Contact contact{first.chromosome, first.position,  second.chromosome, second.position, 1,
                    first.homologue,  second.homologue};
    for (int pair = 0; phase_probabilities_.size() == 4 && pair < 4; ++pair) {
      if (parse_value(fields_[phase_probabilities_[pair]]) >= phase_confidence) {
        contact.homologue1 = static_cast<Homologue>(pair / 2);
        contact.homologue2 = static_cast<Homologue>(pair % 2);
      }
    }
    return contact;
  }

  int read_cell() {
    if (cell_.empty() || !cell_counts_.empty()) return 0;
    key_.clear();
    for (const int column : cell_) {
      const Role role = layout_.columns[column].role;
      const std::string_view part =
          role == Role::barcode_in_name ? barcode_in(fields_[column]) : fields_[column];
      // Both reads of a pair may carry the same barcode.
      if (part == key_) continue;
      if (!key_.empty() && key_.back() != cell_name_end) key_ += '-';
      key_ += part;
      if (role == Role::cell_name) key_ += cell_name_end;
    }
    if (rows_.key_ends.empty() || key_ != last_key_) {
      rows_.cell_keys += key_;
      rows_.key_ends.push_back(rows_.cell_keys.size());
      std::swap(key_, last_key_);
    }
    return static_cast<int>(rows_.key_ends.size()) - 1;
  }

  /// Why the row is left out, or null.
  [[nodiscard]] const char* fault() const {
    const std::string_view type = pair_type_ >= 0 ? fields_[pair_type_] : "";
    if (type.find_first_of("Dd") != std::string_view::npos) return "marked as duplicates";
    if (type.find_first_of("NMWXnmwx") != std::string_view::npos) return "not uniquely mapped";
    const auto is_none = [&](int column) {
      const std::string_view field = fields_[column];
      return field == "." || field == "-" || field == "*" || is_missing_value(field);
    };
    if (!cell_.empty() && is_none(cell_.front())) return no_cell;
    const auto is_zero = [&](int column) { return parse_number(fields_[column]) == 0; };
    return std::ranges::any_of(qualities_, is_zero) ? "mapping quality (MAPQ) 0" : nullptr;
  }

  /// Gives `entry` the count in that column.
  void read_count(BlockRows::Entry& entry, int column) const {
    const auto count = parse_value(fields_[column]);
    if (!count && is_missing_value(fields_[column])) {
      entry.count = 0;
      entry.fault = "rows without a value";
      return;
    }
    if (!count || *count < 0 || *count > std::numeric_limits<float>::max())
      refuse_field(column, "a count of 0 or more");
    entry.count = static_cast<float>(*count);
    if (!ignore_counts_ || entry.count == 0) entry.contact.count = entry.count;
  }

  void add_row() {
    BlockRows::Entry entry{.contact = read_contact(), .cell = read_cell(), .fault = fault()};
    if (ambiguity_ >= 0) {
      const auto alternative = Alternative::parse(fields_[ambiguity_]);
      if (!alternative) refuse_field(ambiguity_, "an ambiguity code");
      rows_.alternatives.push_back(*alternative);
    }
    if (count_ >= 0) read_count(entry, count_);
    if (cell_counts_.empty()) rows_.entries.push_back(entry);
    for (int cell = 0; cell < std::ssize(cell_counts_); ++cell) {
      BlockRows::Entry own{.contact = entry.contact, .cell = cell, .fault = entry.fault};
      read_count(own, cell_counts_[cell]);
      if (own.contact.count == 0) {
        ++rows_.empty_rows[cell];
      } else {
        rows_.entries.push_back(own);
      }
    }
  }

  const std::filesystem::path& file_;
  const TableLayout& layout_;
  bool ignore_counts_;
  EndColumns first_;
  EndColumns second_;
  int count_;
  int pair_type_;
  int ambiguity_;
  std::vector<int> cell_;
  std::vector<int> cell_counts_;
  std::vector<int> qualities_;
  std::vector<int> phase_probabilities_;

  Fields fields_;
  std::string key_;
  std::string last_key_;
  std::string_view line_;
  std::size_t number_ = 0;
  BlockRows rows_;
};

}  // namespace

BlockRows parse_block(const std::filesystem::path& file, const TableLayout& layout, bool ignore_counts,
                      const TextBlock& block) {
  return BlockParser(file, layout, ignore_counts).parse(block);
}

}  // namespace hiclens
