#include "io/cells/findings.hpp"

#include <set>

#include "base/files.hpp"
#include "io/cell_files.hpp"
#include "io/cell_names.hpp"
#include "io/cooler/cooler_reader.hpp"
#include "io/hic/hic_reader.hpp"
#include "io/text/bin_list.hpp"
#include "io/text/layout_detection.hpp"
#include "io/text/table_reader.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

/// Whether a file in a folder that gave no cell may be passed over.
bool is_other_file(const fs::path& file, const ImportProblem& problem) {
  constexpr auto documents =
      std::to_array<std::string_view>({".md", ".rst", ".log", ".json", ".yaml", ".yml", ".sh", ".py", ".r",
                                       ".html", ".md5", ".done", ".fends", ".bed"});
  const std::string name = lower_case(file.filename().string());
  if (name.starts_with("readme") || name.starts_with("licen") ||
      std::ranges::count(documents, fs::path(name).extension().string()) > 0)
    return true;
  return problem.holds_no_contacts && !name.ends_with("cool") && !name.ends_with(".hic") &&
         !name.ends_with(".pairs.gz");
}

CellEntry one_cell_entry(const std::string& name, const std::vector<fs::path>& files, ImportOptions options) {
  // Its columns have been searched for cells already.
  options.cell_columns = {std::string(no_cell_column)};
  return {name, files, "",
          [=](const Job& job) { return read_table(files, name, options, max_cells, job).cells.front(); }};
}

/// Whether a list gives each file a name of its own.
bool has_names_for_files(const std::vector<InputFile>& inputs) {
  std::set<std::string> names{""};
  return std::ranges::all_of(
      inputs, [&](const InputFile& input) { return !input.in_folder && names.insert(input.name).second; });
}

}  // namespace

Finding examine(const InputFile& input, const ImportOptions& options, const Job& job) {
  const fs::path& file = input.file;
  Finding found;
  try {
    const std::string magic = read_bytes(file, 4);
    if (magic == "\x89HDF") {
      for (const CoolerCell& cell : list_cooler_cells(file, input.group)) {
        found.cells.push_back(
            {.name = cell.name,
             .files = {file},
             .member = cell.is_member ? cell.name : "",
             .load = [=](const Job& load) { return read_cooler(file, cell, options, load); },
             .origin = cell.origin});
      }
    } else if (magic == std::string_view("HIC\0", 4)) {
      found.cells.push_back(
          {cell_name_of(file), {file}, "", [=](const Job& load) { return read_hic(file, options, load); }});
    } else {
      found.is_table = true;
      const TableLayout layout = detect_layout(file, options, job);
      found.origin = origin_of(layout.provenance);
      found.may_hold_many_cells = layout.may_hold_many_cells();
      found.is_bare_matrix =
          !layout.matrix_labels && !layout.names_chromosomes() && bin_list_of(file, layout, options).empty();
    }
  } catch (const UserError& error) {
    found.problem = ImportProblem::caught(file, error);
    found.problem->is_other_file = input.in_folder && is_other_file(file, *found.problem);
    found.is_empty = dynamic_cast<const EmptyFile*>(&error) != nullptr;
    found.is_table = (found.is_table || found.is_empty) && !found.problem->is_other_file;
  }
  return found;
}

Finding read_together(const std::vector<fs::path>& files, const std::vector<const Finding*>& parts,
                      const std::string& name, const ImportOptions& options, const Job& job) {
  // A cell that lacks a part would look whole.
  const bool are_all_empty = std::ranges::all_of(parts, &Finding::is_empty);
  for (const Finding* part : parts) {
    if (part->problem && (are_all_empty || !part->is_empty)) return {.problem = part->problem};
  }
  if (std::ranges::none_of(parts, &Finding::may_hold_many_cells))
    return {.cells = {one_cell_entry(name, files, options)}};
  try {
    TableCells table = read_table(files, name, options, max_cells, job);
    if (table.cells.size() == 1)
      return {.cells = {one_cell_entry(table.cells.front()->info().name, files, options)}};
    Finding found{.has_barcodes = table.are_barcodes, .barcodes_left_out = std::move(table.left_out)};
    for (std::size_t at = 0; at < table.cells.size(); ++at) {
      const SourcePtr& source = table.cells[at];
      found.cells.push_back({.name = source->info().name,
                             .files = files,
                             .member = source->info().name,
                             .load = [source](const Job&) { return source; },
                             .contacts_in_library = table.contacts[at]});
    }
    return found;
  } catch (const UserError& error) {
    return {.problem = ImportProblem::caught(files.front(), error)};
  }
}

void read_tables(const std::vector<InputFile>& inputs, std::vector<Finding>& findings,
                 const ImportOptions& options, const Job& job) {
  std::vector<std::size_t> tables;
  std::vector<fs::path> files;
  for (std::size_t at = 0; at < inputs.size(); ++at) {
    if (!findings[at].is_table) continue;
    tables.push_back(at);
    files.push_back(inputs[at].file);
  }
  const std::vector<CellFiles> groups =
      group_into_cells(files, has_names_for_files(inputs) ? Grouping::by_file : options.grouping);
  job.for_each_part(groups.size(), [&](std::size_t at, const Job& part) {
    std::vector<fs::path> own;
    std::vector<const Finding*> parts;
    for (const std::size_t table : groups[at].files) {
      own.push_back(files[table]);
      parts.push_back(&findings[tables[table]]);
    }
    const bool is_one_chromosome = parts.front()->is_bare_matrix && options.grouping == Grouping::automatic;
    Finding found = read_together(
        own, parts, is_one_chromosome ? split_cell_path(own.front()).cell : groups[at].name, options, part);
    for (CellEntry& cell : found.cells) cell.origin = parts.front()->origin;
    for (const std::size_t table : groups[at].files) findings[tables[table]] = {};
    findings[tables[groups[at].files.front()]] = std::move(found);
  });
}

}  // namespace hiclens
