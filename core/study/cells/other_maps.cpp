#include "study/cells/other_maps.hpp"

#include <algorithm>

#include "io/cell_names.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

constexpr double least_bulk_contacts = 2e6;
/// A bulk map is this many times as deep as the deepest cell.
constexpr double bulk_factor = 10;

double cis_density(const ContactSummary& summary) {
  return summary.cis / static_cast<double>(std::max<Bp>(summary.covered_length, 1));
}

bool is_prediction(const CellEntry& cell) { return cell.origin && cell.origin->is_prediction; }

/// The deepest single cells have a few million contacts, so such a map is doubted only if it came on its own.
bool may_be_bulk(const ContactSummary& summary, bool stands_apart) {
  return summary.contacts > least_bulk_contacts && (stands_apart || summary.is_as_deep_as_bulk());
}

void find_copies(const std::vector<SurveyedCell>& added, const std::vector<SubjectPtr>& open,
                 std::set<const SurveyedCell*>& found) {
  std::set<std::string> measured;
  const auto note = [&](const CellEntry& cell) {
    // A prediction records the name in the cell's own file, which the list may have changed.
    if (!is_prediction(cell)) measured.insert({cell.name, cell.member, cell_name_of(cell.file())});
  };
  for (const SubjectPtr& cell : open) note(cell->entry);
  for (const SurveyedCell& cell : added) note(cell.entry);
  measured.erase("");
  for (const SurveyedCell& cell : added) {
    if (is_prediction(cell.entry) && measured.contains(cell.entry.origin->cell)) found.insert(&cell);
  }
}

void find_bulk_maps(const std::vector<SurveyedCell>& added, const std::vector<SubjectPtr>& open,
                    std::set<const SurveyedCell*>& found) {
  double deepest = 0;
  for (const SubjectPtr& cell : open) deepest = std::max(deepest, cis_density(cell->summary));
  std::vector<const SurveyedCell*> suspects;
  for (const SurveyedCell& cell : added) {
    if (may_be_bulk(cell.summary, cell.entry.stands_apart || added.size() < open.size())) {
      suspects.push_back(&cell);
    } else {
      deepest = std::max(deepest, cis_density(cell.summary));
    }
  }
  if (2 * suspects.size() >= added.size() + open.size()) return;
  for (const SurveyedCell* cell : suspects) {
    if (cis_density(cell->summary) > bulk_factor * deepest) found.insert(cell);
  }
}

}  // namespace

std::set<const SurveyedCell*> other_maps_among(const std::vector<SurveyedCell>& added,
                                               const std::vector<SubjectPtr>& open) {
  std::set<const SurveyedCell*> found;
  find_copies(added, open, found);
  find_bulk_maps(added, open, found);
  return found;
}

bool may_hold_bulk_map(const std::vector<CellEntry>& cells, const Job& job) {
  // Packed, a map of ten times the contacts still takes a few times the bytes.
  constexpr double least_size_ratio = 3;
  constexpr double least_bulk_bytes = 1e6;
  if (cells.size() < 3) return false;
  std::vector<double> sizes;
  sizes.reserve(cells.size());
  for (std::error_code unknown; const CellEntry& cell : cells)
    sizes.push_back(
        cell.member.empty() ? static_cast<double>(std::filesystem::file_size(cell.file(), unknown)) : 0);
  const double large = std::max(least_size_ratio * median(sizes), least_bulk_bytes);
  std::vector<CellEntry> suspects;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (cells[at].stands_apart || sizes[at] > large) suspects.push_back(cells[at]);
  }
  if (2 * suspects.size() >= cells.size()) return false;
  return std::ranges::any_of(survey_cells(suspects, job).cells, [](const SurveyedCell& cell) {
    return may_be_bulk(cell.summary, cell.entry.stands_apart);
  });
}

}  // namespace hiclens
