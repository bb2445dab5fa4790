#include "io/cells/catalog.hpp"

#include <format>
#include <set>

#include "base/files.hpp"
#include "io/cell_files.hpp"
#include "io/cell_names.hpp"
#include "io/cells/barcodes.hpp"
#include "io/cells/findings.hpp"
#include "io/cells/own_outputs.hpp"
#include "io/cells/twin_cells.hpp"
#include "io/json_forms.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

void drop_superseded(std::vector<InputFile>& inputs, std::vector<std::string>& notes) {
  std::vector<fs::path> files;
  files.reserve(inputs.size());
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
  Catalog catalog{.options = options, .has_tables = std::ranges::any_of(findings, &Finding::is_table)};
  read_tables(inputs, findings, options, job.part(0.2, 1));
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

void mark_files_apart(std::vector<CellEntry>& cells, const std::vector<std::string>& inputs) {
  const std::set<fs::path> named(inputs.begin(), inputs.end());
  const auto is_named = [&](const CellEntry& cell) {
    return cell.member.empty() && named.contains(cell.file());
  };
  if (std::ranges::all_of(cells, is_named)) return;
  for (CellEntry& cell : cells) cell.stands_apart = is_named(cell);
}

/// Cells are read again and again. One whose file is replaced meanwhile would be mixed with what is known of
/// the old one.
void require_unchanged_files(std::vector<CellEntry>& cells) {
  std::map<fs::path, std::string> stamps;
  for (CellEntry& cell : cells) {
    // A library's cells are in memory.
    if (cell.contacts_in_library) continue;
    std::map<fs::path, std::string> own;
    for (const fs::path& file : cell.files) {
      if (!stamps.contains(file)) stamps[file] = file_stamp(file);
      own[file] = stamps[file];
    }
    cell.load = [load = std::move(cell.load), own = std::move(own)](const Job& job) {
      for (const auto& [file, stamp] : own) {
        if (const std::string now = file_stamp(file); now != stamp && !now.empty())
          refuse_file(file, "it has changed since it was opened", "Open it again to see the new contents");
      }
      return load(job);
    };
  }
}

void record_files_and_settings(Catalog& catalog) {
  require_unchanged_files(catalog.cells);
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
  std::set<fs::path> searched;
  for (const InputFile& file : files) {
    if (file.in_folder) searched.insert(file.file);
  }
  drop_own_outputs(catalog, searched);
  mark_files_apart(catalog.cells, inputs);
  if (options.grouping == Grouping::automatic && std::ranges::all_of(files, &InputFile::in_folder))
    drop_twins(catalog, job.quiet());
  make_names_unique(catalog.cells);
  record_files_and_settings(catalog);
  return catalog;
}

Catalog find_cells(const std::vector<std::string>& inputs, const ImportOptions& options, const Job& job) {
  return choose_barcodes(find_all_barcodes(inputs, options, job), options.barcodes);
}

Catalog cells_in(const std::vector<fs::path>& files, const ImportOptions& options, const Job& job) {
  std::vector<Finding> findings;
  findings.reserve(files.size());
  for (const fs::path& file : files) findings.push_back(examine({.file = file}, options, job.quiet()));
  std::vector<const Finding*> parts;
  parts.reserve(findings.size());
  for (const Finding& finding : findings) parts.push_back(&finding);
  const Finding found = findings.front().is_table
                            ? read_together(files, parts, cell_name_of(files.front()), options, job)
                            : findings.front();
  Catalog catalog{.cells = found.cells, .options = options};
  if (found.problem) catalog.problems.push_back(*found.problem);
  record_files_and_settings(catalog);
  return catalog;
}

}  // namespace hiclens
