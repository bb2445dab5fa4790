#include "io/text/table_reader.hpp"

#include <format>
#include <numeric>
#include <utility>

#include "contacts/triangles.hpp"
#include "io/provenance.hpp"
#include "io/text/coordinates.hpp"
#include "io/text/layout_detection.hpp"
#include "io/text/matrix_parser.hpp"
#include "io/text/row_parser.hpp"
#include "io/text/table_assembly.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

ParsedTable parse_table(const fs::path& file, const TableLayout& layout, const ImportOptions& options,
                        const Job& job) {
  auto* parse = layout.names_chromosomes() ? parse_rows : parse_triplets;
  if (layout.matrix_labels) parse = parse_matrix;
  ParsedTable table = parse(file, layout, options, job);
  if (table.cells.empty()) refuse_file(file, "the file holds no contacts", "Check the step that wrote it");
  table.layout = table.format.empty() ? layout.describe() : table.format;
  table.places = layout.places;
  if (table.format.empty()) table.format = layout.format;
  if (!layout.declared_chromosomes.empty()) table.declared_chromosomes = layout.declared_chromosomes;
  if (!layout.declared_assembly.empty()) table.declared_assembly = layout.declared_assembly;
  for (const std::string& title : layout.titles)
    table.notes.push_back(std::format("Passed over above the table: “{}”", excerpt(title)));
  if (const std::string unused = layout.describe_unused(); !unused.empty()) table.notes.push_back(unused);
  return table;
}

/// Joins the tables of several files, by the names of their chromosomes and cells.
class TableJoiner {
 public:
  void add(const fs::path& file, ParsedTable part) {
    if (whole_ && (whole_->bins != part.bins || whole_->is_matrix != part.is_matrix ||
                   (whole_->widest_interval > 0) != (part.widest_interval > 0))) {
      refuse_file(file, "it is laid out otherwise than the other files of its cell",
                  "Open it apart from them");
    }
    std::vector<int> numbers;
    numbers.reserve(part.chromosome_names.size());
    for (const std::string& name : part.chromosome_names) numbers.push_back(chromosomes_(name));
    if (whole_ && !part.bins)
      part.for_each_end(
          [&](std::int32_t& chromosome, int /*position*/) { chromosome = numbers[chromosome]; });
    std::vector<ParsedCell> cells = std::exchange(part.cells, {});
    if (!whole_) {
      // Cells of one name in one file are told apart later.
      for (std::size_t at = 0; at < cells.size(); ++at) places_.emplace(cells[at].name, at);
      whole_ = std::move(part);
      whole_->cells = std::move(cells);
      return;
    }
    whole_->has_counts |= part.has_counts;
    whole_->widest_interval = std::max(whole_->widest_interval, part.widest_interval);
    for (const Chromosome& chromosome : part.declared_chromosomes) {
      if (std::ranges::count(whole_->declared_chromosomes, chromosome) == 0)
        whole_->declared_chromosomes.push_back(chromosome);
    }
    for (const ParsedCell& cell : cells) add_cell(cell);
  }

  /// Nothing if no table was added.
  std::optional<ParsedTable> finish() && {
    if (whole_) whole_->chromosome_names = chromosomes_.names();
    return std::move(whole_);
  }

 private:
  void add_cell(const ParsedCell& more) {
    std::vector<ParsedCell>& cells = whole_.value().cells;
    const auto [place, is_new] = places_.emplace(more.name, cells.size());
    if (is_new) cells.push_back({.name = more.name});
    ParsedCell& cell = cells[place->second];
    cell.contacts.insert(cell.contacts.end(), more.contacts.begin(), more.contacts.end());
    cell.rows += more.rows;
    cell.count_sum += more.count_sum;
    for (const auto& [reason, count] : more.dropped) cell.dropped[reason] += count;
  }

  std::optional<ParsedTable> whole_;
  NameNumbers chromosomes_;
  std::unordered_map<std::string, std::size_t> places_;
};

/// `layout` gets that of the last file.
ParsedTable parse_files(const std::vector<fs::path>& files, const ImportOptions& options, TableLayout& layout,
                        const Job& job) {
  TableJoiner joiner;
  const auto share = [&](std::size_t at) {
    return static_cast<double>(at) / static_cast<double>(files.size());
  };
  for (std::size_t at = 0; at < files.size(); ++at) {
    try {
      layout = detect_layout(files[at], options, job.quiet());
    } catch (const EmptyFile&) {
      if (files.size() == 1) throw;
      continue;
    }
    joiner.add(files[at], parse_table(files[at], layout, options, job.part(share(at), share(at + 1))));
  }
  std::optional<ParsedTable> table = std::move(joiner).finish();
  if (!table)
    refuse_file(files.front(), "no file of this cell holds contacts",
                "Check the step that wrote them, or leave this cell out");
  return std::move(*table);
}

SourcePtr binned_source(SourceInfo info, const ParsedTable& table, const Contacts& contacts) {
  const Bins bins(info.genome, table.bin_size);
  // A cell's cis matrices may be whole while each trans matrix is there once.
  Pixels cis;
  Pixels trans;
  for (const Contact& contact : contacts) {
    (contact.chromosome1 == contact.chromosome2 ? cis : trans)
        .push_back({bins.at(contact.chromosome1, contact.position1),
                    bins.at(contact.chromosome2, contact.position2), contact.count});
  }
  bool overlapping = false;
  for (Pixels* pixels : {&cis, &trans}) {
    const Folding folding = fold_to_upper(*pixels, table.has_counts);
    if (folding.mirrored > 0) info.report.dropped["mirror images below the diagonal"] += folding.mirrored;
    overlapping = overlapping || folding.overlapping;
  }
  if (overlapping && table.is_matrix && table.has_counts)
    refuse_file(info.file, "the matrix is not symmetric", "Give a symmetric matrix, or one of its triangles");
  if (overlapping && table.has_counts)
    info.report.notes.emplace_back("Pairs of bins that were listed in both orders were added up");
  Pixels all(cis.size() + trans.size());
  std::ranges::merge(cis, trans, all.begin(), {}, &Pixel::key, &Pixel::key);
  return source_of_map(std::move(info), std::make_shared<SparseMap>(bins, std::move(all)));
}

SourcePtr listed_source(SourceInfo info, Contacts contacts, const ImportOptions& options, const Job& job) {
  for (Contact& contact : contacts) contact.order_ends();
  if (contacts.size() > most_single_cell_contacts) {
    info.report.notes.emplace_back("Duplicates were kept: a list this long is a bulk experiment");
  } else if (!options.keep_duplicates) {
    if (const double duplicates = remove_duplicates(contacts, job); duplicates > 0) {
      info.report.dropped["duplicates"] = duplicates;
    }
  }
  return source_of_contacts(std::move(info), std::move(contacts));
}

double contacts_of(const ParsedCell& cell) {
  return std::transform_reduce(cell.contacts.begin(), cell.contacts.end(), 0.0, std::plus(),
                               [](const Contact& contact) { return contact.count; });
}

/// Returns the contacts of those that it takes out.
std::vector<double> keep_deepest(std::vector<ParsedCell>& cells, std::size_t most) {
  if (cells.size() <= most) return {};
  std::ranges::stable_sort(cells, std::greater(),
                           [](const ParsedCell& cell) { return cell.contacts.size(); });
  std::vector<double> left_out;
  std::ranges::transform(std::span(cells).subspan(most), std::back_inserter(left_out), contacts_of);
  cells.resize(most);
  return left_out;
}

TableCells cells_of(const fs::path& file, ParsedTable table, const std::string& name,
                    const ImportOptions& options, std::size_t most_cells, const Job& job) {
  TableCells found{.are_barcodes = table.cells_are_barcodes};
  if (table.cells_are_barcodes) found.left_out = keep_deepest(table.cells, most_cells);
  const GenomePtr genome = stated_genome(file, table, options);
  settle_coordinates(file, table, genome, options);
  // The deepest cell speaks for the table, which may also hold barcodes of a few stray contacts.
  const ParsedCell& deepest =
      *std::ranges::max_element(table.cells, {}, [](const ParsedCell& cell) { return cell.contacts.size(); });
  if (!genome) ask_for_genome(file, table, deepest);
  const GenomePlacement placement(file, table, genome, options);
  placement.require_fit(deepest);

  found.cells.resize(table.cells.size());
  found.contacts.resize(table.cells.size());
  const bool is_one_cell = table.cells.size() == 1;
  job.for_each(table.cells.size(), [&](std::size_t index) {
    ParsedCell& cell = table.cells[index];
    SourceInfo info{
        .name = cell.name.empty() ? name : cell.name, .file = file, .format = table.format, .genome = genome};
    info.report = {.rows = cell.rows,
                   .layout = table.layout,
                   .notes = table.notes,
                   .numbers_bins_from_one = table.coordinates == Coordinates::bin_numbers_from_one};
    if (table.has_counts) info.report.count_sum = cell.count_sum;
    placement.place(cell, info.report.notes);
    info.report.dropped = cell.dropped;
    const double placed = contacts_of(cell);
    const double dropped = info.report.dropped_total();
    const SourcePtr source = table.bin_size > 0
                                 ? binned_source(std::move(info), table, std::exchange(cell.contacts, {}))
                                 : listed_source(std::move(info), std::move(cell.contacts), options,
                                                 is_one_cell ? job.quiet() : job.alone());
    found.contacts[index] = placed + dropped - source->info().report.dropped_total();
    found.cells[index] = source;
  });
  return found;
}

/// `counts` with the prediction that its table holds, if HiCLens wrote one.
SourcePtr with_prediction(const SourcePtr& counts, TableLayout layout, const ImportOptions& options,
                          const Job& job) {
  const auto prediction = prediction_of(layout.provenance);
  if (!prediction || counts->contacts() != nullptr) return counts;
  SourceInfo info = counts->info();
  const MapPtr raw = counts->map(counts->own_resolution(), job);
  if (!layout.has(Role::prediction) || !layout.has(Role::count)) {
    info.bare_prediction = prediction;
    return source_of_map(std::move(info), raw);
  }
  layout.columns[layout.column_of(Role::count)].role = Role::unused;
  layout.columns[layout.column_of(Role::prediction)].role = Role::count;
  const TableCells predicted =
      cells_of(info.file, parse_table(info.file, layout, options, job), info.name, options, 1, job.quiet());
  info.prediction = prediction;
  return source_of_map(std::move(info), raw, predicted.cells.front()->map(raw->bins().resolution(), job));
}

}  // namespace

TableCells read_table(const std::vector<fs::path>& files, const std::string& name,
                      const ImportOptions& options, std::size_t most_cells, const Job& job) {
  TableLayout layout;
  ParsedTable table = parse_files(files, options, layout, job.part(0, 0.8));
  TableCells found = cells_of(files.front(), std::move(table), name, options, most_cells, job.part(0.8, 1));
  if (files.size() > 1 && layout.has(Role::prediction))
    refuse_file(files.front(), "it is one of several enhanced tables of a cell",
                "Open each file as a cell of its own");
  if (found.cells.size() == 1)
    found.cells.front() = with_prediction(found.cells.front(), std::move(layout), options, job.quiet());
  return found;
}

}  // namespace hiclens
