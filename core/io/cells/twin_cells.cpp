#include "io/cells/twin_cells.hpp"

#include <numeric>
#include <regex>

#include "io/cell_files.hpp"
#include "io/cell_names.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

/// More files with one start to their names are a study's cells.
constexpr std::size_t most_versions = 6;
/// Of the smaller one's contacts, the share that the other has too. Two cells can nearly agree in coarse
/// bins.
constexpr double least_shared_positions = 0.9;
constexpr double least_shared_in_bins = 0.995;
constexpr Bp position_bin_size = 10'000;

std::string file_name(const CellEntry& cell) { return cell.file().filename().string(); }

/// The two file names without the words that they start with alike. Nothing if the names are not related.
std::optional<std::pair<std::string, std::string>> differing_tails(const std::string& first,
                                                                   const std::string& second,
                                                                   bool is_small_folder) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  const std::string one = without_file_suffixes(first);
  const std::string other = without_file_suffixes(second);
  const bool share_first_word = first.find('.') < same;
  const bool one_extends_other = one.starts_with(other + "_") || other.starts_with(one + "_");
  const bool formats_differ = first.substr(one.size()) != second.substr(other.size());
  if (!share_first_word && !one_extends_other && !(is_small_folder && formats_differ)) return std::nullopt;
  const std::size_t start =
      one_extends_other ? std::min(one.size(), other.size()) : first.substr(0, same).rfind('.') + 1;
  return std::pair(first.substr(start), second.substr(start));
}

enum class Keep : std::uint8_t { both, first, second };

Keep compare(const ContactSource& first, const ContactSource& second, const Job& job) {
  const auto is_listed = [](const ContactSource& source) { return source.contacts() != nullptr; };
  const auto finest = [&](const ContactSource& source) {
    return is_listed(source) ? 1 : source.own_resolution();
  };
  const bool has_positions = is_listed(first) && is_listed(second);
  const Bp resolution = has_positions ? position_bin_size : std::lcm(finest(first), finest(second));
  if (first.info().prediction || second.info().prediction ||
      first.info().genome->chromosomes() != second.info().genome->chromosomes())
    return Keep::both;
  const std::array maps{first.map(resolution, job), second.map(resolution, job)};
  if (!maps[0]->is_small() || !maps[1]->is_small()) return Keep::both;
  const std::array cells{in_memory(maps[0], job), in_memory(maps[1], job)};
  std::array<double, 2> totals{};
  for (const std::size_t at : {0, 1}) {
    for (const Pixel& pixel : cells.at(at)->pixels()) totals.at(at) += pixel.value;
  }
  double shared = 0;
  const auto others = cells[1]->pixels();
  for (auto other = others.begin(); const Pixel& pixel : cells[0]->pixels()) {
    while (other != others.end() && other->key() < pixel.key()) ++other;
    if (other != others.end() && other->key() == pixel.key()) shared += std::min(pixel.value, other->value);
  }
  const auto [fewer, more] = std::ranges::minmax(totals);
  if (fewer == 0 || 2 * fewer < more ||
      shared < fewer * (has_positions ? least_shared_positions : least_shared_in_bins))
    return Keep::both;
  return finest(second) < finest(first) ? Keep::second : Keep::first;
}

/// Its path without file endings and without the words by which pipelines tell versions apart.
std::string identity_of(const CellEntry& cell) {
  static const std::regex version(
      "[._/"
      "-](?:raw|dedup|deduped|nodups?|clean|cleaned|filtered|sorted|imputed?|[0-9]+[km]b?|[0-9]+000)(?=$|[._/"
      "-])",
      std::regex::icase);
  const fs::path whole = cell.files.size() > 1 ? split_cell_path(cell.file()).whole
                                               : fs::absolute(cell.file()).lexically_normal();
  return std::regex_replace((whole.parent_path() / cell_name_of(whole)).generic_string(), version, "");
}

class TwinFinder {
 public:
  explicit TwinFinder(const Job& job) : job_(job) {}

  [[nodiscard]] const std::set<const CellEntry*>& twins() const { return twins_; }

  /// Cells of one identity.
  void search_versions(const std::vector<const CellEntry*>& cells) {
    for (std::size_t at = 0; cells.size() <= most_versions && at < cells.size(); ++at) {
      for (std::size_t next = at + 1; next < cells.size(); ++next)
        std::ignore = are_twins(*cells[at], *cells[next]);
    }
  }

  /// The cells of one folder that are single files, in the order of their names.
  void search_folder(const std::vector<const CellEntry*>& cells) {
    const auto first_word = [](const CellEntry* cell) {
      return file_name(*cell).substr(0, file_name(*cell).find('.'));
    };
    std::map<std::string, std::size_t> namesakes;
    for (const CellEntry* cell : cells) ++namesakes[first_word(cell)];
    for (std::size_t at = 0; at < cells.size(); ++at) {
      if (namesakes[first_word(cells[at])] > most_versions) continue;
      for (std::size_t next = at + 1; next < std::min(at + most_versions, cells.size()); ++next) {
        const auto tails =
            differing_tails(file_name(*cells[at]), file_name(*cells[next]), cells.size() <= most_versions);
        if (!tails || misses_[*tails] >= most_misses) continue;
        misses_[*tails] = are_twins(*cells[at], *cells[next]) ? 0 : misses_[*tails] + 1;
      }
    }
  }

 private:
  /// After so many pairs in a row that differ, names that differ in that way are taken for different cells.
  static constexpr int most_misses = 3;

  bool are_twins(const CellEntry& first, const CellEntry& second) {
    if (twins_.contains(&first) || twins_.contains(&second)) return true;
    try {
      const Keep verdict = compare(*first.load(job_), *second.load(job_), job_);
      if (verdict != Keep::both) twins_.insert(verdict == Keep::first ? &second : &first);
      return verdict != Keep::both;
    } catch (const UserError&) {
      return false;  // it is reported when the cell is read
    }
  }

  const Job& job_;
  std::set<const CellEntry*> twins_;
  std::map<std::pair<std::string, std::string>, int> misses_;
};

}  // namespace

void drop_twins(Catalog& catalog, const Job& job) {
  std::map<fs::path, std::vector<const CellEntry*>> by_folder;
  std::map<std::string, std::vector<const CellEntry*>> by_identity;
  for (const CellEntry& cell : catalog.cells) {
    if (!cell.member.empty()) continue;
    by_identity[identity_of(cell)].push_back(&cell);
    if (cell.files.size() == 1) by_folder[cell.file().parent_path()].push_back(&cell);
  }
  TwinFinder finder(job);
  for (const auto& [identity, cells] : by_identity) finder.search_versions(cells);
  for (const auto& [folder, cells] : by_folder) finder.search_folder(cells);
  const std::set<const CellEntry*>& twins = finder.twins();
  if (twins.empty()) return;
  std::vector<CellEntry> kept;
  std::vector<std::string> dropped;
  for (const CellEntry& cell : catalog.cells) {
    if (twins.contains(&cell)) {
      dropped.push_back(file_name(cell));
    } else {
      kept.push_back(cell);
    }
  }
  catalog.cells = std::move(kept);
  catalog.notes.push_back("Passed over, as another file holds the same cell: " + listed(dropped, 4) + ".");
}

}  // namespace hiclens
