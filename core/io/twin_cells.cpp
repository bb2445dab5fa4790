#include "io/twin_cells.hpp"

#include <numeric>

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

/// What holds for one pair of files holds for all pairs whose names differ in the same way.
class TwinJudge {
 public:
  Keep judge(const CellEntry& first, const CellEntry& second, bool is_small_folder, const Job& job) {
    const auto tails = differing_tails(file_name(first), file_name(second), is_small_folder);
    if (!tails) return Keep::both;
    if (const auto known = verdicts_.find(*tails); known != verdicts_.end()) return known->second;
    Keep verdict = Keep::both;
    try {
      verdict = compare(*first.load(job), *second.load(job), job);
    } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): it is reported when the cell is read
    }
    return verdicts_[*tails] = verdict;
  }

 private:
  std::map<std::pair<std::string, std::string>, Keep> verdicts_;
};

/// The cells of one folder that are single files, in the order of their names.
void mark_twins(const std::vector<const CellEntry*>& cells, TwinJudge& judge,
                std::set<const CellEntry*>& twins, const Job& job) {
  const auto first_word = [](const CellEntry* cell) {
    return file_name(*cell).substr(0, file_name(*cell).find('.'));
  };
  std::map<std::string, std::size_t> namesakes;
  for (const CellEntry* cell : cells) ++namesakes[first_word(cell)];
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (namesakes[first_word(cells[at])] > most_versions) continue;
    for (std::size_t next = at + 1; next < std::min(at + most_versions, cells.size()); ++next) {
      if (twins.contains(cells[at]) || twins.contains(cells[next])) continue;
      const Keep verdict = judge.judge(*cells[at], *cells[next], cells.size() <= most_versions, job);
      if (verdict != Keep::both) twins.insert(cells[verdict == Keep::first ? next : at]);
    }
  }
}

}  // namespace

void drop_twins(Catalog& catalog, const Job& job) {
  std::map<fs::path, std::vector<const CellEntry*>> by_folder;
  for (const CellEntry& cell : catalog.cells) {
    if (cell.files.size() == 1 && cell.member.empty()) by_folder[cell.file().parent_path()].push_back(&cell);
  }
  TwinJudge judge;
  std::set<const CellEntry*> twins;
  for (const auto& [folder, cells] : by_folder) mark_twins(cells, judge, twins, job);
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
