#include "io/cell_files.hpp"

#include <regex>

#include "io/cell_names.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view word_ends = "._- ";

/// A file's or a folder's name, without the words for parts of a cell and the marks that set them off.
struct PartedName {
  std::string rest;
  std::vector<std::string> chromosomes;
  bool names_part = false;

  explicit PartedName(const std::string& name) : rest(name) {
    constexpr std::size_t longest_name = 255;
    static const std::regex part(
        "(?:^|[._ -]+(?:(?:vs?|x)[._-])?|([0-9])x?)"
        "(?:(chr_?(?:[0-9]+[LR]?|[IVX]+|MT|[YZWM]|Un)(?:_[A-Z]{2}[0-9]{5,}(?:v[0-9])?)?(?:_(?:random|alt|fix)"
        ")?)|cis|trans)"
        "(?=$|[._ -]|xchr)",
        std::regex::icase);
    static const std::regex any_part("chr|cis|trans", std::regex::icase);
    if (name.size() > longest_name || !std::regex_search(name, any_part)) return;
    for (std::sregex_iterator found(name.begin(), name.end(), part), end; found != end; ++found) {
      names_part = true;
      std::string chromosome = found->str(2);
      if (chromosome.size() > 3 && chromosome[3] == '_') chromosome.erase(3, 1);
      if (!chromosome.empty()) chromosomes.push_back(chromosome);
    }
    rest = std::regex_replace(name, part, "$1");
    rest.erase(0, rest.find_first_not_of(word_ends));
  }
};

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
  const PartedName own(stem);
  CellPath split{.cell = own.rest, .chromosomes = own.chromosomes, .is_part = own.names_part};
  fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  const fs::path unpacked = file.extension() == ".gz" ? file.stem() : file.filename();
  fs::path below = split.cell + unpacked.string().substr(std::min(stem.size(), unpacked.string().size()));
  // The chromosome's folder may hold a cell's file, or a cell's folder.
  for (int level = 0; level < 2 && folder.has_filename(); ++level, folder = folder.parent_path()) {
    const std::string name = folder.filename().string();
    const PartedName above(name);
    if (above.names_part && above.rest.empty()) {
      split.is_part = true;
      if (split.chromosomes.size() < 2)
        split.chromosomes.insert(split.chromosomes.begin(), above.chromosomes.begin(),
                                 above.chromosomes.end());
      continue;
    }
    if (split.cell.empty()) split.cell = name;
    below = name / below;
  }
  const auto repeats = std::ranges::unique(split.chromosomes, {}, lower_case);
  split.chromosomes.erase(repeats.begin(), repeats.end());
  if (split.chromosomes.size() > 2) split.chromosomes.clear();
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
        grouping == Grouping::by_folder || (grouping == Grouping::automatic && split.is_part);
    const std::size_t place =
        is_part ? places.emplace(split.whole, cells.size()).first->second : cells.size();
    if (place == cells.size())
      cells.push_back({grouping == Grouping::by_folder ? split.cell : cell_name_of(files[at])});
    cells[place].files.push_back(at);
    if (cells[place].files.size() > 1) cells[place].name = split.cell;
  }
  return cells;
}

PipelineVersions find_other_versions(const std::vector<fs::path>& files) {
  std::map<std::pair<fs::path, std::string>, std::multimap<std::pair<int, double>, std::size_t>> by_sample;
  for (std::size_t at = 0; at < files.size(); ++at) {
    if (const auto version = version_of(files[at]))
      by_sample[{version->results, version->sample}].emplace(version->rank, at);
  }
  PipelineVersions found{std::vector<bool>(files.size())};
  const std::set all(files.begin(), files.end());
  for (std::size_t at = 0; at < files.size(); ++at)
    found.is_superseded[at] =
        files[at].extension() == ".gz" && all.contains(fs::path(files[at]).replace_extension());
  for (const auto& [sample, versions] : by_sample) {
    const auto& [best_rank, best] = *versions.begin();
    for (const auto& [rank, at] : versions)
      found.is_superseded[at] = found.is_superseded[at] || rank != best_rank;
    if (versions.size() > 1 && versions.count(best_rank) == 1) found.names[files[best]] = sample.second;
  }
  return found;
}

}  // namespace hiclens
