#include "io/cells/input_files.hpp"

#include <set>

#include "base/text.hpp"
#include "io/cell_files.hpp"
#include "io/cell_names.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

/// A line of a list: a path, or a cell's name and a path.
InputFile listed_file(const fs::path& list, std::string_view line) {
  std::error_code unknown;
  const fs::path whole = list.parent_path() / trimmed(line);
  Fields fields;
  fields.split(line, likely_separator(line));
  if (fs::is_regular_file(whole, unknown) || fields.size() > 2) return {.file = whole};
  return {.file = list.parent_path() / fields[fields.size() == 2 ? 1 : 0],
          .name = std::string(fields.size() == 2 ? fields[0] : "")};
}

/// The files of Higashi's filelist.txt or scHiCluster's contact table, or nothing if `file` is no such list.
std::vector<InputFile> listed_files(const fs::path& file) {
  constexpr std::size_t largest_list = 16 << 20;
  const std::string ending = lower_case(file.extension().string());
  std::error_code unknown;
  if ((ending != ".txt" && ending != ".tsv" && ending != ".csv") ||
      fs::file_size(file, unknown) > largest_list)
    return {};
  std::vector<InputFile> files;
  int lines = 0;
  try {
    for_each_line(file, {}, [&](std::string_view line, std::size_t /*number*/) {
      InputFile listed = listed_file(file, line);
      if (!files.empty() || fs::is_regular_file(listed.file, unknown)) {
        files.push_back(std::move(listed));
      } else if (++lines > 2) {  // more than a title and a header
        throw NotContacts("not a list");
      }
    });
  } catch (const UserError&) {
    return {};
  }
  // Names that repeat are labels, except for the chromosomes of one cell.
  std::set<std::string> names;
  const auto repeats = [&](const InputFile& listed) {
    return !listed.name.empty() && !names.insert(listed.name).second && !split_cell_path(listed.file).is_part;
  };
  return std::ranges::any_of(files, repeats) ? std::vector<InputFile>() : files;
}

/// Linked folders are searched too, unless that would list a folder twice.
std::vector<fs::path> files_under(const fs::path& folder, const Job& job) {
  std::vector<fs::path> files;
  try {
    std::set<fs::path> searched{fs::canonical(folder)};
    const auto is_new = [&](const fs::path& inner) {
      const fs::path real = fs::canonical(inner);
      const bool leads_back = !fs::canonical(folder).lexically_relative(real).string().starts_with("..");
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
      files, [](const fs::path& a, const fs::path& b) { return natural_less(a.string(), b.string()); });
  return files;
}

}  // namespace

std::vector<InputFile> expand_input(const std::string& input, const Job& job) {
  std::error_code unknown;
  const fs::path file = fs::exists(input, unknown) ? input : input.substr(0, input.rfind("::"));
  if (file != input) {
    const std::string group = input.substr(file.native().size() + 2);
    return {{.file = file, .group = group.starts_with('/') ? group : "/" + group}};
  }
  if (!fs::is_directory(file, unknown)) {
    std::vector<InputFile> listed = listed_files(file);
    if (listed.empty()) listed.push_back({.file = file});
    return listed;
  }
  std::vector<InputFile> found;
  for (const fs::path& each : files_under(file, job)) found.push_back({.file = each, .in_folder = true});
  return found;
}

}  // namespace hiclens
