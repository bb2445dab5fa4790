#include "io/cell_files.hpp"

#include <regex>

#include "io/cell_names.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view word_ends = "._- ";

/// Moves up to two chromosomes from `name` to `found`, with the marks that set them off.
std::string take_chromosomes(const std::string& name, std::vector<std::string>& found) {
  constexpr std::size_t longest_name = 255;
  static const std::string chromosome =
      "(chr(?:[0-9]+[LR]?|[IVX]+|MT|[YZWM]|Un)(?:_[A-Z]{2}[0-9]{5,}(?:v[0-9])?)?(?:_(?:random|alt|fix))?)";
  static const std::regex named(
      "(^|[._ -])" + chromosome + "(?:(?:[._-](?:vs?[._-]|x[._-])?|x)" + chromosome + ")?(?=$|[._ -])",
      std::regex::icase);
  std::smatch parts;
  if (name.size() > longest_name || lower_case(name).find("chr") == std::string::npos ||
      !std::regex_search(name, parts, named))
    return name;
  if (found.empty()) {
    found.push_back(parts[2]);
    if (parts[3].matched && lower_case(parts.str(3)) != lower_case(parts.str(2))) found.push_back(parts[3]);
  }
  const std::string rest = parts.prefix().str() + parts.suffix().str();
  return rest.substr(std::min(rest.find_first_not_of(word_ends), rest.size()));
}

/// One of HiC-Pro's files for a sample.
struct Version {
  /// The folder of results.
  fs::path results;
  std::string sample;
  /// The lowest is the best: valid pairs, then the finest raw matrix.
  std::pair<int, double> rank;
};

std::optional<Version> version_of(const fs::path& file) {
  const fs::path folder = fs::absolute(file).parent_path();
  const std::string name = lower_case(file.filename().string());
  const fs::path kind = folder.parent_path().filename();
  const auto bin_size = parse_number(folder.filename().string());
  // matrix/SAMPLE/raw/SIZE/SAMPLE_SIZE.matrix
  if (bin_size && (kind == "raw" || kind == "iced") && name.find(".matrix") != std::string::npos) {
    const fs::path sample = folder.parent_path().parent_path();
    return Version{
        sample.parent_path().parent_path(), sample.filename().string(), {kind == "raw" ? 1 : 2, *bin_size}};
  }
  // data/SAMPLE/SAMPLE.allValidPairs
  const fs::path results = folder.parent_path().parent_path();
  if (lower_case(cell_name_of(file)) == lower_case(folder.filename().string()) &&
      name.find("allvalidpairs") != std::string::npos)
    return Version{results, folder.filename().string(), {0, 0}};
  if (name.find("bwt2pairs.") != std::string::npos && name.ends_with("pairs"))
    return Version{results, folder.filename().string(), {3, name.ends_with("validpairs") ? 0 : 1}};
  return std::nullopt;
}

}  // namespace

CellPath split_cell_path(const fs::path& file) {
  const std::string stem = cell_name_of(file);
  CellPath split;
  split.cell = take_chromosomes(stem, split.chromosomes);
  const std::string ending = file.filename().string().substr(stem.size());
  fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  fs::path below = split.cell + ending;
  // The chromosome's folder may hold a cell's file, or a cell's folder.
  for (int level = 0; level < 2 && folder.has_filename(); ++level, folder = folder.parent_path()) {
    std::vector<std::string> own;
    const std::string name = folder.filename().string();
    if (take_chromosomes(name, own).empty() &&
        (split.chromosomes.empty() || split.chromosomes.front() == own.front())) {
      if (split.chromosomes.empty()) split.chromosomes = own;
      continue;
    }
    if (split.cell.empty()) split.cell = name;
    below = name / below;
  }
  split.whole = folder / below;
  if (split.cell.empty()) split.cell = stem;
  return split;
}

std::vector<CellFiles> group_into_cells(const std::vector<fs::path>& files, Grouping grouping) {
  std::vector<CellFiles> cells;
  std::map<fs::path, std::size_t> places;
  for (std::size_t at = 0; at < files.size(); ++at) {
    CellPath split = split_cell_path(files[at]);
    if (grouping == Grouping::by_folder) {
      split.whole = fs::absolute(files[at]).lexically_normal().parent_path();
      split.cell = split.whole.filename().string();
    }
    const bool is_part =
        grouping == Grouping::by_folder || (grouping == Grouping::automatic && !split.chromosomes.empty());
    const std::size_t place =
        is_part ? places.emplace(split.whole, cells.size()).first->second : cells.size();
    if (place == cells.size())
      cells.push_back({grouping == Grouping::by_folder ? split.cell : cell_name_of(files[at])});
    cells[place].files.push_back(at);
    if (cells[place].files.size() > 1) cells[place].name = split.cell;
  }
  return cells;
}

PipelineVersions find_hicpro_versions(const std::vector<fs::path>& files) {
  std::map<std::pair<fs::path, std::string>, std::multimap<std::pair<int, double>, std::size_t>> by_sample;
  for (std::size_t at = 0; at < files.size(); ++at) {
    if (const auto version = version_of(files[at]))
      by_sample[{version->results, version->sample}].emplace(version->rank, at);
  }
  PipelineVersions found{std::vector<bool>(files.size())};
  for (const auto& [sample, versions] : by_sample) {
    const auto& [best_rank, best] = *versions.begin();
    for (const auto& [rank, at] : versions) found.is_superseded[at] = rank != best_rank;
    if (versions.size() > 1 && versions.count(best_rank) == 1) found.names[files[best]] = sample.second;
  }
  return found;
}

}  // namespace hiclens
