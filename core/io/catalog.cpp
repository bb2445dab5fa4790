#include "io/catalog.hpp"

#include <format>
#include <set>

#include "base/files.hpp"
#include "io/cell_names.hpp"
#include "io/cooler/cooler_reader.hpp"
#include "io/hic/hic_reader.hpp"
#include "io/json_forms.hpp"
#include "io/text/matrix_parser.hpp"
#include "io/text/table_reader.hpp"
#include "io/text/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

struct Candidate {
  fs::path file;
  std::string group = "/";
  bool in_folder = false;
};

/// What one file turned out to hold.
struct Finding {
  std::vector<CellEntry> cells;
  /// The file is one chromosome of this cell, whose other files lie beside it.
  std::string part_of;
  std::optional<ImportProblem> problem;
};

CellEntry table_entry(const std::string& name, const std::vector<fs::path>& files,
                      const ImportOptions& options) {
  return {name, files, "", [=](const Job& job) { return read_table(files, name, options, job).front(); }};
}

Finding examine_text(const Candidate& candidate, const ImportOptions& options, const Job& job) {
  const fs::path& file = candidate.file;
  const TableLayout layout = detect_layout(file, options);
  Finding found;
  if (layout.shape == TableLayout::Shape::triplets && bins_file_of(file, options).empty()) {
    found.part_of = cell_and_chromosome(file).first;
  }
  // Only reading such a table tells which cells it has.
  if (!layout.holds_many_cells() && layout.shape != TableLayout::Shape::matrix) {
    found.cells.push_back(table_entry(cell_name_of(file), {file}, options));
    return found;
  }
  const std::vector<SourcePtr> sources = read_table({file}, cell_name_of(file), options, job);
  for (const SourcePtr& source : sources) {
    const std::string& name = source->info().name;
    found.cells.push_back(sources.size() == 1
                              ? table_entry(name, {file}, options)
                              : CellEntry{name, {file}, name, [source](const Job&) { return source; }});
  }
  return found;
}

Finding examine(const Candidate& candidate, const ImportOptions& options, const Job& job) {
  const fs::path& file = candidate.file;
  Finding found;
  try {
    const std::string magic = read_bytes(file, 4);
    if (magic == "\x89HDF") {
      for (const CoolerCell& cell : list_cooler_cells(file, candidate.group)) {
        found.cells.push_back({cell.name, {file}, cell.is_member ? cell.name : "", [=](const Job& load) {
                                 return read_cooler(file, cell, options, load);
                               }});
      }
    } else if (magic == std::string_view("HIC\0", 4)) {
      found.cells.push_back(
          {cell_name_of(file), {file}, "", [=](const Job& load) { return read_hic(file, options, load); }});
    } else {
      found = examine_text(candidate, options, job);
    }
  } catch (const UserError& error) {
    found.problem = ImportProblem::caught(file, error);
    // A file that is named like a cell and cannot be read is a fault, even in a folder.
    const std::string name = lower_case(file.filename().string());
    found.problem->is_other_file = candidate.in_folder && found.problem->holds_no_contacts &&
                                   !name.ends_with("cool") && !name.ends_with(".hic") &&
                                   !name.ends_with(".pairs.gz");
  }
  return found;
}

/// The files that a list such as Higashi's filelist.txt names, or nothing if `file` is no such list.
std::vector<fs::path> listed_files(const fs::path& file) {
  std::error_code unknown;
  if (file.extension() != ".txt" || fs::file_size(file, unknown) > (16U << 20U)) return {};
  std::vector<fs::path> files;
  try {
    for_each_line(file, {}, [&](std::string_view line, std::size_t /*number*/) {
      files.push_back(file.parent_path() / trimmed(line));
      if (!fs::is_regular_file(files.front(), unknown)) throw NotContacts("not a list");
    });
  } catch (const UserError&) {
    return {};
  }
  return files;
}

/// Linked folders are searched too, unless that would list a folder twice.
std::vector<fs::path> files_under(const fs::path& folder, const Job& job) {
  std::vector<fs::path> files;
  try {
    std::set<fs::path> searched{fs::canonical(folder)};
    const auto is_new = [&](const fs::path& inner) {
      const fs::path real = fs::canonical(inner);
      const bool leads_back = !fs::canonical(folder).lexically_relative(real).native().starts_with("..");
      return !leads_back && searched.insert(real).second;
    };
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::follow_directory_symlink);
         at != fs::end(at); ++at) {
      job.check();
      const fs::path& path = at->path();
      if (path.filename().string().starts_with('.') || path.extension() == unfinished_suffix ||
          (at->is_directory() && !is_new(path))) {
        at.disable_recursion_pending();
      } else if (!at->is_directory()) {
        files.push_back(path);
      }
      if (files.size() > 30 * max_cells)
        refuse_file(folder, "the folder holds too many files", "Choose a folder inside it");
    }
  } catch (const fs::filesystem_error& error) {
    refuse_file(error.path1().empty() ? folder : error.path1(), "a folder cannot be read",
                "Check its permissions");
  }
  if (files.empty()) refuse_file(folder, "the folder is empty", "Choose a folder of cells");
  std::ranges::sort(
      files, [](const fs::path& a, const fs::path& b) { return natural_less(a.native(), b.native()); });
  return files;
}

std::vector<Candidate> expand(const std::string& input, const Job& job) {
  std::error_code unknown;
  const fs::path file = fs::exists(input, unknown) ? input : input.substr(0, input.rfind("::"));
  if (file != input) {
    const std::string group = input.substr(file.native().size() + 2);
    return {{file, group.starts_with('/') ? group : "/" + group}};
  }
  const bool folder = fs::is_directory(file, unknown);
  std::vector<Candidate> candidates;
  for (const fs::path& each : folder ? files_under(file, job) : listed_files(file)) {
    candidates.push_back({each, "/", folder});
  }
  if (candidates.empty()) candidates.push_back({file});
  return candidates;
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

std::vector<std::string> names_of(const std::vector<CellEntry>& cells) {
  std::vector<std::string> names;
  std::ranges::transform(cells, std::back_inserter(names), &CellEntry::name);
  return names;
}

Catalog find_cells(const std::vector<std::string>& inputs, const ImportOptions& options, const Job& job) {
  Catalog catalog;
  std::vector<Candidate> candidates;
  for (const std::string& input : inputs) {
    try {
      std::ranges::move(expand(input, job), std::back_inserter(candidates));
    } catch (const UserError& error) {
      catalog.problems.push_back(ImportProblem::caught(input, error));
    }
  }
  std::vector<Finding> findings(candidates.size());
  job.for_each_part(findings.size(), [&](std::size_t at, const Job& part) {
    findings[at] = examine(candidates[at], options, part);
  });

  std::map<fs::path, std::vector<fs::path>> parts;
  const auto whole_of = [&](std::size_t at) {
    return candidates[at].file.parent_path() / findings[at].part_of;
  };
  for (std::size_t at = 0; at < findings.size(); ++at) {
    if (!findings[at].part_of.empty()) parts[whole_of(at)].push_back(candidates[at].file);
  }
  for (std::size_t at = 0; at < findings.size(); ++at) {
    Finding& found = findings[at];
    if (found.problem) catalog.problems.push_back(*found.problem);
    if (found.part_of.empty()) {
      std::ranges::move(found.cells, std::back_inserter(catalog.cells));
    } else if (const auto whole = parts.extract(whole_of(at))) {
      catalog.cells.push_back(table_entry(found.part_of, whole.mapped(), options));
    }
  }
  if (catalog.cells.size() > max_cells) {
    throw UserError(
        std::format("These inputs hold more than {}. Open them in parts.", counted(max_cells, "cell")));
  }
  make_names_unique(catalog.cells);
  // A changed list of sizes or bins changes the cells too.
  std::string settings = json_text(options);
  for (const fs::path& file : {fs::path(options.genome), options.bins_file}) settings += file_stamp(file);
  for (CellEntry& cell : catalog.cells) cell.settings = cell.member + settings;
  return catalog;
}

}  // namespace hiclens
