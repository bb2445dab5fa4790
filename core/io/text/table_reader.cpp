#include "io/text/table_reader.hpp"

#include <format>
#include <utility>

#include "contacts/triangles.hpp"
#include "io/text/coordinates.hpp"
#include "io/text/matrix_parser.hpp"
#include "io/text/row_parser.hpp"
#include "io/text/table_assembly.hpp"
#include "io/text/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

ParsedTable parse_table(const fs::path& file, const ImportOptions& options, const Job& job) {
  const TableLayout layout = detect_layout(file, options);
  auto* parse = parse_rows;
  if (layout.shape == TableLayout::Shape::triplets) parse = parse_triplets;
  if (layout.shape == TableLayout::Shape::matrix) parse = parse_matrix;
  ParsedTable table = parse(file, layout, options, job);
  if (table.cells.empty()) refuse_file(file, "the file holds no contacts", "Check the step that wrote it");
  table.layout = table.format.empty() ? layout.describe_columns() : table.format;
  if (table.format.empty()) table.format = layout.format;
  if (!layout.declared_chromosomes.empty()) table.declared_chromosomes = layout.declared_chromosomes;
  if (!layout.declared_assembly.empty()) table.declared_assembly = layout.declared_assembly;
  for (const std::string& title : layout.titles) {
    table.notes.push_back(std::format("Passed over above the table: “{}”", excerpt(title)));
  }
  return table;
}

void append_chromosome(ParsedCell& cell, const ParsedCell& more) {
  const auto shift = static_cast<int>(cell.chromosome_names.size());
  cell.chromosome_names.insert(cell.chromosome_names.end(), more.chromosome_names.begin(),
                               more.chromosome_names.end());
  for (Contact contact : more.contacts) {
    contact.chromosome1 += shift;
    contact.chromosome2 += shift;
    cell.contacts.push_back(contact);
  }
  cell.rows += more.rows;
  cell.count_sum += more.count_sum;
  for (const auto& [reason, count] : more.dropped) cell.dropped[reason] += count;
}

SourcePtr binned_source(SourceInfo info, const ParsedTable& table, const Contacts& contacts) {
  const Bins bins(info.genome, table.bin_size);
  Pixels pixels;
  pixels.reserve(contacts.size());
  for (const Contact& contact : contacts) {
    pixels.push_back({bins.at(contact.chromosome1, contact.position1),
                      bins.at(contact.chromosome2, contact.position2), contact.count});
  }
  const Folding folding = fold_to_upper(pixels, table.has_counts);
  if (folding.mirrored > 0) info.report.dropped["mirror images below the diagonal"] = folding.mirrored;
  if (folding.overlapping && table.is_matrix) {
    refuse_file(info.file, "the matrix is not symmetric", "Give a symmetric matrix, or one of its triangles");
  }
  if (folding.overlapping && table.has_counts) {
    info.report.notes.emplace_back("Pairs of bins that were listed in both orders were added up");
  }
  return source_of_map(std::move(info), std::make_shared<SparseMap>(bins, std::move(pixels)));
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

}  // namespace

std::vector<SourcePtr> read_table(const std::vector<fs::path>& files, const std::string& name,
                                  const ImportOptions& options, const Job& job) {
  const fs::path& file = files.front();
  ParsedTable table = parse_table(file, options, job.part(0, 0.8));
  for (const fs::path& other : std::span(files).subspan(1)) {
    append_chromosome(table.cells.front(), parse_table(other, options, job.quiet()).cells.front());
  }
  settle_coordinates(file, table, options);
  // The deepest cell speaks for the table, which may also hold barcodes of a few stray contacts.
  const ParsedCell& deepest =
      *std::ranges::max_element(table.cells, {}, [](const ParsedCell& cell) { return cell.contacts.size(); });
  const GenomePtr genome = choose_genome(file, table, deepest, options);

  std::vector<SourcePtr> sources(table.cells.size());
  job.part(0.8, 1).for_each(sources.size(), [&](std::size_t index) {
    ParsedCell& cell = table.cells[index];
    SourceInfo info{
        .name = cell.name.empty() ? name : cell.name, .file = file, .format = table.format, .genome = genome};
    info.report.layout = table.layout;
    info.report.notes = table.notes;
    info.report.rows = cell.rows;
    if (table.has_counts) info.report.count_sum = cell.count_sum;
    place_on_genome(file, *genome, options, &cell == &deepest, cell, info.report.notes);
    info.report.dropped = cell.dropped;
    sources[index] = table.bin_size > 0
                         ? binned_source(std::move(info), table, std::exchange(cell.contacts, {}))
                         : listed_source(std::move(info), std::move(cell.contacts), options, job.quiet());
  });
  return sources;
}

}  // namespace hiclens
