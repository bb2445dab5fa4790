#include "io/catalog.hpp"

#include <format>
#include <set>

#include "base/files.hpp"
#include "io/barcodes.hpp"
#include "io/cell_files.hpp"
#include "io/cell_names.hpp"
#include "io/cooler/cooler_reader.hpp"
#include "io/hic/hic_reader.hpp"
#include "io/json_forms.hpp"
#include "io/text/bin_list.hpp"
#include "io/text/layout_detection.hpp"
#include "io/text/table_reader.hpp"
#include "io/twin_cells.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

/// What one file turned out to be, or what the files of one cell hold.
struct Finding {
  std::vector<CellEntry> cells;
  std::optional<ImportProblem> problem;
  /// A table, which may be empty or have a problem.
  bool is_table = false;
  bool is_empty = false;
  bool may_hold_many_cells = false;
  /// Its rows name no chromosome, so its path must.
  bool is_bare_matrix = false;
  bool has_barcodes = false;
  std::vector<double> barcodes_left_out;
};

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

Finding examine(const InputFile& input, const ImportOptions& options, const Job& job) {
  const fs::path& file = input.file;
  Finding found;
  try {
    const std::string magic = read_bytes(file, 4);
    if (magic == "\x89HDF") {
      for (const CoolerCell& cell : list_cooler_cells(file, input.group)) {
        found.cells.push_back({cell.name, {file}, cell.is_member ? cell.name : "", [=](const Job& load) {
                                 return read_cooler(file, cell, options, load);
                               }});
      }
    } else if (magic == std::string_view("HIC\0", 4)) {
      found.cells.push_back(
          {cell_name_of(file), {file}, "", [=](const Job& load) { return read_hic(file, options, load); }});
    } else {
      found.is_table = true;
      const TableLayout layout = detect_layout(file, options, job);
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

CellEntry one_cell_entry(const std::string& name, const std::vector<fs::path>& files, ImportOptions options) {
  // Its columns have been searched for cells already.
  options.cell_columns = {std::string(no_cell_column)};
  return {name, files, "",
          [=](const Job& job) { return read_table(files, name, options, max_cells, job).cells.front(); }};
}

/// The cells of tables that belong together. `parts` are what each turned out to be.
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

/// Whether a list gives each file a name of its own.
bool has_names_for_files(const std::vector<InputFile>& inputs) {
  std::set<std::string> names{""};
  return std::ranges::all_of(
      inputs, [&](const InputFile& input) { return !input.in_folder && names.insert(input.name).second; });
}

/// Puts the cells of each group of tables in the finding of its first file, and empties the others.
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
    for (const std::size_t table : groups[at].files) findings[tables[table]] = {};
    findings[tables[groups[at].files.front()]] = std::move(found);
  });
}

void drop_superseded(std::vector<InputFile>& inputs, std::vector<std::string>& notes) {
  std::vector<fs::path> files;
  for (const InputFile& input : inputs) files.push_back(input.in_folder ? input.file : fs::path("."));
  const PipelineVersions versions = find_other_versions(files);
  std::vector<InputFile> kept;
  std::vector<std::string> dropped;
  for (std::size_t at = 0; at < inputs.size(); ++at) {
    if (versions.names.contains(files[at])) inputs[at].name = versions.names.at(files[at]);
    if (versions.is_superseded[at]) {
      dropped.push_back(files[at].filename().string());
    } else {
      kept.push_back(std::move(inputs[at]));
    }
  }
  inputs = std::move(kept);
  if (!dropped.empty())
    notes.push_back("Passed over, as other versions of the same cells: " + listed(dropped, 4) + ".");
}

Catalog catalog_of(const std::vector<InputFile>& inputs, const ImportOptions& options, const Job& job) {
  std::vector<Finding> findings(inputs.size());
  job.part(0, 0.2).for_each_part(findings.size(), [&](std::size_t at, const Job& part) {
    findings[at] = examine(inputs[at], options, part);
  });
  read_tables(inputs, findings, options, job.part(0.2, 1));

  Catalog catalog{.options = options};
  bool has_barcodes = false;
  for (std::size_t at = 0; at < findings.size(); ++at) {
    Finding& found = findings[at];
    if (found.problem) catalog.problems.push_back(*found.problem);
    if (found.cells.size() == 1 && !inputs[at].name.empty()) found.cells.front().name = inputs[at].name;
    has_barcodes = has_barcodes || found.has_barcodes;
    std::ranges::copy(found.barcodes_left_out, std::back_inserter(catalog.library.ranked));
    for (CellEntry& cell : found.cells) {
      if (cell.contacts_in_library) catalog.library.ranked.push_back(*cell.contacts_in_library);
      catalog.cells.push_back(std::move(cell));
    }
  }
  std::ranges::sort(catalog.library.ranked, std::greater());
  if (has_barcodes) catalog.library.proposed_cut = proposed_cut(catalog.library.ranked);
  return catalog;
}

/// Only a cell with a contact in a chromosome's last bin shows that bins count from 1. That then holds for
/// all.
bool any_counts_bins_from_one(const std::vector<CellEntry>& cells, const Job& job) {
  constexpr std::size_t most_tried = 16;
  std::atomic<bool> found = false;
  const std::size_t tried = std::min(cells.size(), most_tried);
  job.for_each(tried, [&](std::size_t at) {
    try {
      if (!found && cells[at * cells.size() / tried].load(job.alone())->info().report.numbers_bins_from_one)
        found = true;
    } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): it is reported when the cell is read
    }
  });
  return found;
}

/// Makes a cell that shows it only later ask, since the others are read from 0.
void require_bins_from_zero(std::vector<CellEntry>& cells) {
  for (CellEntry& cell : cells) {
    cell.load = [load = std::move(cell.load)](const Job& job) {
      SourcePtr source = load(job);
      if (!source->info().report.numbers_bins_from_one) return source;
      throw Question(
          Question::Topic::bin_size,
          about_file(source->info().file, "its bins count from 1, so those of the other cells may too",
                     "Say that the coordinates are numbers of bins from 1"));
    };
  }
}

void record_settings(Catalog& catalog) {
  // A changed list of sizes or bins changes the cells too.
  std::string settings = json_text(catalog.options);
  for (const fs::path& file : {fs::path(catalog.options.genome), catalog.options.bins_file})
    settings += file_stamp(file);
  for (CellEntry& cell : catalog.cells) cell.settings = cell.member + settings;
}

/// What holds a cell: its folder or, for one of a file's many cells, that file.
fs::path holder_of(const CellEntry& cell) {
  const fs::path file = fs::absolute(cell.file()).lexically_normal();
  return cell.member.empty() ? file.parent_path() : file.parent_path() / cell_name_of(file);
}

/// Cells of one name are told apart by the nearest file or folder in which they differ, or else by a number.
void make_names_unique(std::vector<CellEntry>& cells) {
  std::map<std::string, std::vector<CellEntry*>> namesakes;
  for (CellEntry& cell : cells) namesakes[cell.name].push_back(&cell);
  for (const auto& [name, alike] : namesakes) {
    if (alike.size() == 1) continue;
    std::vector<fs::path> holders;
    std::ranges::transform(alike, std::back_inserter(holders),
                           [](const CellEntry* cell) { return holder_of(*cell); });
    const auto all_equal = [&](auto part) {
      return std::ranges::count(holders, part(holders.front()), part) == std::ssize(holders);
    };
    while (all_equal([](const fs::path& holder) { return holder.filename(); }) &&
           !all_equal(std::identity())) {
      for (fs::path& holder : holders) holder = holder.parent_path();
    }
    for (std::size_t at = 0; at < alike.size(); ++at)
      alike[at]->name = holders[at].filename().string() + "_" + name;
  }
  std::set<std::string> taken;
  for (CellEntry& cell : cells) cell.name = unused_name(cell.name, taken);
}

}  // namespace

std::string CellEntry::fingerprint() const {
  std::string text = name + " " + settings + " ";
  for (const fs::path& each : files) text += file_stamp(each);
  return text;
}

ImportProblem ImportProblem::caught(const fs::path& file, const UserError& error) {
  const auto* question = dynamic_cast<const Question*>(&error);
  return {file, error.what(), question != nullptr ? std::optional(*question) : std::nullopt,
          dynamic_cast<const NotContacts*>(&error) != nullptr};
}

void ImportProblem::rethrow() const {
  if (question) throw Question(*question);
  throw UserError(message);
}

std::vector<fs::path> Catalog::possible_sheets() const {
  std::vector<fs::path> files;
  for (const ImportProblem& problem : problems) {
    if (problem.is_other_file) files.push_back(problem.file);
  }
  if (cells.empty() || cells.front().files.empty()) return files;
  const fs::path pickle = cells.front().file().parent_path() / "label_info.pickle";
  if (std::error_code unknown; fs::exists(pickle, unknown)) files.push_back(pickle);
  return files;
}

std::vector<std::string> names_of(const std::vector<CellEntry>& cells) {
  std::vector<std::string> names;
  std::ranges::transform(cells, std::back_inserter(names), &CellEntry::name);
  return names;
}

Catalog find_all_barcodes(const std::vector<std::string>& inputs, const ImportOptions& options,
                          const Job& job) {
  std::vector<ImportProblem> problems;
  std::vector<InputFile> files;
  for (const std::string& input : inputs) {
    try {
      std::ranges::move(expand_input(input, job), std::back_inserter(files));
    } catch (const UserError& error) {
      problems.push_back(ImportProblem::caught(input, error));
    }
  }
  std::vector<std::string> notes;
  if (options.grouping == Grouping::automatic) drop_superseded(files, notes);
  Catalog catalog = catalog_of(files, options, job);
  const bool may_number_bins =
      options.bin_size > 0 && options.coordinates == Coordinates::automatic && files.size() > 1;
  if (may_number_bins && any_counts_bins_from_one(catalog.cells, job.quiet())) {
    catalog.options.coordinates = Coordinates::bin_numbers_from_one;
    catalog = catalog_of(files, ImportOptions(catalog.options), job.quiet());
  } else if (may_number_bins) {
    require_bins_from_zero(catalog.cells);
  }
  catalog.problems.insert(catalog.problems.begin(), problems.begin(), problems.end());
  catalog.notes = std::move(notes);
  if (options.grouping == Grouping::automatic && std::ranges::all_of(files, &InputFile::in_folder))
    drop_twins(catalog, job.quiet());
  make_names_unique(catalog.cells);
  record_settings(catalog);
  return catalog;
}

Catalog find_cells(const std::vector<std::string>& inputs, const ImportOptions& options, const Job& job) {
  return choose_barcodes(find_all_barcodes(inputs, options, job), options.barcodes);
}

Catalog cells_in(const std::vector<fs::path>& files, const ImportOptions& options, const Job& job) {
  std::vector<Finding> findings;
  for (const fs::path& file : files) findings.push_back(examine({.file = file}, options, job.quiet()));
  std::vector<const Finding*> parts;
  for (const Finding& finding : findings) parts.push_back(&finding);
  const Finding found = findings.front().is_table
                            ? read_together(files, parts, cell_name_of(files.front()), options, job)
                            : findings.front();
  Catalog catalog{.cells = found.cells, .options = options};
  if (found.problem) catalog.problems.push_back(*found.problem);
  record_settings(catalog);
  return catalog;
}

}  // namespace hiclens
