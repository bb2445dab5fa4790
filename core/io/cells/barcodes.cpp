#include "io/cells/barcodes.hpp"

#include <cmath>
#include <format>
#include <numeric>
#include <set>

#include "io/text_stream.hpp"

namespace hiclens {
namespace {

/// A step is a fall to a third, from the barcodes of one rank to those this many times as far down.
constexpr double step_width = 1.5;
constexpr double least_fall = 3;
/// Among the first few ranks, and among a few contacts, any difference looks like a step.
constexpr std::size_t fewest_cells = 8;
constexpr double fewest_contacts = 20;

/// Without Cell Ranger's "-1", and the marks between the parts of a barcode.
std::string plain_barcode(std::string_view barcode) {
  std::string plain = lower_case(barcode.ends_with("-1") ? barcode.substr(0, barcode.size() - 2) : barcode);
  std::erase_if(plain, [](char letter) { return letter == '-' || letter == '+' || letter == '_'; });
  return plain;
}

/// Erases the barcodes that no field of the list names, and returns what to say about it.
std::string keep_listed(std::vector<CellEntry>& cells, const std::filesystem::path& list) {
  std::set<std::string> present;
  for (const CellEntry& cell : cells) present.insert(plain_barcode(cell.member));
  std::set<std::string> wanted;
  std::size_t absent = 0;
  Fields fields;
  for_each_line(list, {}, [&](std::string_view line, std::size_t /*number*/) {
    fields.split(line, likely_separator(line));
    std::vector<std::string> names = fields.strings();
    names.emplace_back(trimmed(line));
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
      return !name.empty() && present.contains(plain_barcode(name));
    });
    if (found != names.end()) wanted.insert(plain_barcode(*found));
    // What stands above the first barcode is a title or a header.
    if (found == names.end() && !wanted.empty()) ++absent;
  });
  if (wanted.empty())
    refuse_file(list, "it lists none of the barcodes (" + listed(names_of(cells), 3) + ")",
                "Give a list with one of them in each line");
  std::erase_if(cells, [&](const CellEntry& cell) {
    return cell.contacts_in_library && !wanted.contains(plain_barcode(cell.member));
  });
  return "those in " + list.filename().string() +
         (absent > 0 ? std::format(" ({} of its lines name none)", format_count(absent)) : "");
}

}  // namespace

double proposed_cut(const std::vector<double>& ranked) {
  const auto end_of_step = [](std::size_t rank) {
    return static_cast<std::size_t>(step_width * static_cast<double>(rank));
  };
  const auto fall = [&](std::size_t from, std::size_t to) {
    return ranked[from] / std::max(ranked[to], 1.0);
  };
  std::size_t steepest = 0;
  double steepest_fall = least_fall;
  // Every set of cells ends with a few shallow ones, so a step needs a long floor after it.
  for (std::size_t rank = fewest_cells;
       end_of_step(end_of_step(rank)) < ranked.size() && ranked[rank] >= fewest_contacts; ++rank) {
    if (fall(rank, end_of_step(rank)) <= steepest_fall) continue;
    steepest = rank;
    steepest_fall = fall(rank, end_of_step(rank));
  }
  if (steepest == 0) return 0;
  // Within the step, where barcodes are rarest.
  const std::size_t reach = std::max<std::size_t>(steepest / 100, 1);
  std::size_t edge = steepest;
  for (std::size_t rank = steepest; rank + reach <= end_of_step(steepest); ++rank) {
    if (fall(rank, rank + reach) > fall(edge, edge + reach)) edge = rank;
  }
  return std::ceil(std::sqrt(ranked[edge] * std::max(ranked[edge + reach], 1.0)));
}

double chosen_cut(const Library& library, const BarcodeChoice& choice) {
  return choice.least_contacts.value_or(choice.list.empty() ? library.proposed_cut : 0);
}

Catalog choose_barcodes(Catalog all, const BarcodeChoice& choice) {
  const std::vector<double>& ranked = all.library.ranked;
  if (ranked.empty() && choice != BarcodeChoice() && !all.cells.empty())
    throw UserError("Barcodes can only be chosen in a table that holds many cells.");
  const double cut = chosen_cut(all.library, choice);
  std::string rule = choice.list.empty() || ranked.empty() ? "those" : keep_listed(all.cells, choice.list);
  if (cut > 0) rule += " with at least " + counted(cut, "contact");
  std::erase_if(all.cells,
                [&](const CellEntry& cell) { return cell.contacts_in_library.value_or(cut) < cut; });

  std::size_t kept = 0;
  double contacts_left_out = std::reduce(ranked.begin(), ranked.end());
  for (const CellEntry& cell : all.cells) {
    kept += cell.contacts_in_library ? 1 : 0;
    contacts_left_out -= cell.contacts_in_library.value_or(0);
  }
  if (kept == 0 && !ranked.empty())
    throw UserError(
        std::format("No barcode is left. The deepest has {}.", counted(ranked.front(), "contact")));
  if (all.cells.size() > max_cells || (kept == max_cells && ranked.size() > max_cells))
    throw UserError(
        std::format("These inputs hold more than {}. Open them in parts, or ask for more contacts.",
                    counted(max_cells, "cell")));
  if (kept < ranked.size()) {
    all.notes.push_back(std::format("Of {}, {} were taken for cells: {}. The others hold {}.",
                                    counted(ranked.size(), "barcode"), format_count(kept), rule,
                                    counted(contacts_left_out, "contact")));
  }
  return all;
}

}  // namespace hiclens
