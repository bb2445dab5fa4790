#include "io/text/named_columns.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "io/text/field_kinds.hpp"
#include "io/text/numbers.hpp"

namespace hiclens {
namespace {

using Meaning = TableColumn::Meaning;
using Names = std::initializer_list<std::string_view>;

/// Headings that start so describe a read or a pixel. They are neither counts nor cells.
constexpr auto annotation_stems = std::to_array<std::string_view>(
    {"frag",     "rfrag",  "dist", "diag",        "len",      "size",     "phase",   "sam1",
     "sam2",     "cigar",  "seq",  "read",        "walk",     "algn",     "matched", "mismatch",
     "pos",      "end",    "umi",  "contacttype", "celltype", "balanced", "weight",  "allele",
     "expected", "normal", "oe",   "span",        "pval",     "qval",     "fdr"});

/// Finds columns that have no role yet by their headings.
class Headings {
 public:
  explicit Headings(TableLayout& layout) : layout_(layout) {
    std::ranges::transform(layout.header, std::back_inserter(names_), plain_name);
    layout.columns.resize(std::max(layout.columns.size(), names_.size()));
  }

  /// The first of `choices` that there is gets the role.
  bool assign(Role role, Names choices) {
    for (const std::string_view choice : choices) {
      if (const int column = find(choice); column >= 0) {
        set(column, role);
        return true;
      }
    }
    return false;
  }

  /// The same for two columns named by one stem and 0 and 1, 1 and 2, or a and b.
  bool assign_pair(Role first, Role second, Names stems) {
    for (const std::string_view stem : stems) {
      for (const std::string_view endings : {"01", "12", "ab"}) {
        const int one = find(std::string(stem) + endings[0]);
        const int other = find(std::string(stem) + endings[1]);
        if (one < 0 || other < 0) continue;
        set(one, first);
        set(other, second);
        return true;
      }
    }
    return false;
  }

  /// Every heading that starts with `stem`.
  void assign_all(Role role, std::string_view stem) {
    for (int column = 0; column < std::ssize(names_); ++column) {
      if (names_[column].starts_with(stem) && is_free(column)) set(column, role);
    }
  }

 private:
  [[nodiscard]] bool is_free(int column) const {
    const TableColumn& own = layout_.columns[column];
    return own.meaning != Meaning::known && (own.role == Role::unused || own.role == Role::count);
  }

  [[nodiscard]] int find(std::string_view name) const {
    const auto column = static_cast<int>(std::ranges::find(names_, name) - names_.begin());
    return column < std::ssize(names_) && is_free(column) ? column : -1;
  }

  void set(int column, Role role) {
    // A count that is named replaces one that was guessed.
    if (role == Role::count && layout_.has(role))
      layout_.columns[layout_.column_of(role)].role = Role::unused;
    layout_.columns[column].role = role;
    layout_.columns[column].meaning = Meaning::known;
  }

  TableLayout& layout_;
  Row names_;
};

void assign_cells(Headings& headings) {
  const Names barcodes = {"cellbarcode", "barcode", "cb", "bc"};
  if (headings.assign_pair(Role::cell, Role::cell, barcodes)) {
    headings.assign_all(Role::cell, "barcode");
    headings.assign(Role::cell_name, {"cellname", "cell"});
    return;
  }
  const bool has_name = headings.assign(Role::cell_name, {"cellname", "cell", "nucleus"}) ||
                        headings.assign(Role::cell_name, barcodes);
  const bool has_id =
      headings.assign(has_name ? Role::cell : Role::cell_name, {"cellid", "cellindex", "cellnumber"});
  if (has_name && has_id) return;
  // Each plate has the same wells, and libraries can share a barcode.
  if (has_name || has_id || headings.assign(Role::cell_name, {"well", "wellid"}))
    headings.assign(Role::cell, {"plate", "plateid", "library", "libraryid", "sample", "sampleid", "batch"});
}

/// The columns of a matrix's two bins, in a table without chromosomes.
bool assign_bins(Headings& headings, const Row& header) {
  const auto may_be_chromosome = [](const std::string& name) { return plain_name(name).starts_with("ch"); };
  if (std::ranges::any_of(header, may_be_chromosome)) return false;
  return headings.assign_pair(Role::position1, Role::position2, {"bin", "fend"}) ||
         (headings.assign(Role::position1, {"bin1id"}) && headings.assign(Role::position2, {"bin2id"}));
}

bool on_a_grid(const TableLayout& layout) {
  constexpr Bp least_bin_size = 100;
  Bp step = 0;
  const auto position = [&](const Row& row, Role role) {
    return static_cast<Bp>(parse_position(row[layout.column_of(role)]).value_or(0));
  };
  for (const Row& row : layout.rows) {
    if (!layout.has(Role::position1) || !layout.has(Role::position2) || !layout.has_both_ends(row)) continue;
    for (const Role end : {Role::position1, Role::position2})
      step = std::gcd(step, position(row, end) - position(layout.rows.front(), Role::position1));
  }
  return step >= least_bin_size || step == 0;
}

}  // namespace

std::string plain_name(std::string_view heading) {
  std::string plain = lower_case(heading);
  std::erase_if(plain, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return plain;
}

std::optional<TableLayout> layout_from_header(const Row& header, const SampleRows& rows) {
  TableLayout layout{.format = "contact table", .header = header};
  Headings headings(layout);
  const Names chromosomes = {"chrom", "chr", "chromosome", "seqnames"};
  // A table of cis contacts names the chromosome once.
  if (!headings.assign_pair(Role::chromosome1, Role::chromosome2, chromosomes) &&
      !headings.assign(Role::chromosome1, chromosomes)) {
    layout.format = "table of bins";
    const bool fits = assign_bins(headings, header) && layout.has_both_ends(rows.front());
    return fits ? std::optional(layout) : std::nullopt;
  }
  if (!headings.assign_pair(Role::position1, Role::position2, {"pos", "position"})) {
    if (headings.assign_pair(Role::position1, Role::position2, {"start"})) {
      headings.assign_pair(Role::end1, Role::end2, {"end"});
    } else {
      headings.assign_pair(Role::position1, Role::position2, {"bin", "coord", "mid", "midpoint", "region"});
    }
  }
  return layout.has_both_ends(rows.front()) ? std::optional(layout) : std::nullopt;
}

void apply_header(TableLayout& layout) {
  Headings headings(layout);
  // An enhanced table's counts are those that it was made from.
  if (headings.assign(Role::count, {"rawcount"})) headings.assign(Role::prediction, {"count"});
  if (!layout.has(Role::prediction))
    headings.assign(Role::count, {"count", "counts", "contacts", "value", "observed", "raw", "if",
                                  "contactcount", "readcount"});
  assign_cells(headings);
  headings.assign_pair(Role::phase1, Role::phase2, {"phase"});
  headings.assign_all(Role::phase_probability, "phaseprob");
  for (const std::string_view name : {"p00", "p01", "p10", "p11"})
    headings.assign(Role::phase_probability, {name});
  headings.assign(Role::pair_type, {"pairtype"});
  headings.assign_all(Role::quality, "mapq");
  headings.assign_all(Role::strand, "str");

  for (std::size_t at = 0; at < layout.header.size(); ++at) {
    TableColumn& column = layout.columns[at];
    const std::string name = plain_name(layout.header[at]);
    column.name = layout.header[at];
    if (name == "fend1") layout.places = TableLayout::Places::fragment_ends;
    if (name == "cellid") layout.format = "Higashi table";
    if (column.meaning != Meaning::unknown) continue;
    if (name == "readid" || name == "readname") {
      column.meaning = Meaning::read_name;
      layout.places = TableLayout::Places::reads;
      layout.format = "4DN pairs";
    } else if (name.empty()) {
      column.meaning = Meaning::read_name;  // R's and pandas' row names
    } else if (std::ranges::any_of(annotation_stems,
                                   [&](std::string_view stem) { return name.starts_with(stem); })) {
      column = {Role::unused, Meaning::known, column.name};
    }
  }
}

void find_unnamed_counts(TableLayout& layout) {
  if (layout.has(Role::count) || layout.places == TableLayout::Places::reads) return;
  const Row& row = layout.rows.front();
  auto next = std::ssize(layout.columns);
  while (next > 0 && layout.columns[next - 1].role == Role::unused) --next;
  if (next >= std::ssize(row) || !is_number(row[next]) || layout.columns[next].meaning != Meaning::unknown)
    return;
  const bool are_cells = next + 1 < std::ssize(row) && row.size() == layout.header.size() &&
                         !layout.may_hold_many_cells() &&
                         std::all_of(row.begin() + next, row.end(), is_number) && on_a_grid(layout);
  if (!are_cells) {
    layout.columns[next].role = Role::count;
    return;
  }
  layout.format = "table of locus pairs by cells";
  for (TableColumn& column : std::span(layout.columns).subspan(next))
    column = {Role::cell_count, Meaning::known, column.name};
}

}  // namespace hiclens
