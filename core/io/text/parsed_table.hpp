#pragma once

#include <map>
#include <string>
#include <vector>

#include "contacts/contact_list.hpp"
#include "io/text/table_layout.hpp"

namespace hiclens {

/// One cell's rows as a text file gives them, before an assembly is chosen. Chromosomes are indexes into
/// its table's `chromosome_names`, and positions are the file's own numbers, rounded down.
struct ParsedCell {
  /// Empty in a file of one cell.
  std::string name;
  Contacts contacts;
  double rows = 0;
  double count_sum = 0;
  std::map<std::string, double> dropped;
};

struct BinList;

/// A text file's cells, and what the file itself settles about them.
struct ParsedTable {
  std::vector<ParsedCell> cells;
  std::vector<std::string> chromosome_names;
  std::string format;
  std::string layout;
  std::vector<std::string> notes;
  bool has_counts = false;
  bool has_phases = false;
  bool cells_are_barcodes = false;
  /// A matrix must be symmetric or triangular; a table may list a pair of bins in both orders.
  bool is_matrix = false;
  std::vector<Chromosome> declared_chromosomes;
  std::string declared_assembly;

  TableLayout::Places places = TableLayout::Places::reads_or_bins;
  Coordinates coordinates = Coordinates::automatic;
  Bp bin_size = 0;
  /// The widest interval of a table that gives starts and ends.
  Bp widest_interval = 0;
  /// If set, the positions are numbers in it, and the contacts have no chromosomes yet.
  std::shared_ptr<const BinList> bins;

  /// Calls `visit(chromosome, position)`, which may change both, for each end of each contact.
  void for_each_end(const auto& visit) {
    for (ParsedCell& cell : cells) {
      for (Contact& contact : cell.contacts) {
        visit(contact.chromosome1, contact.position1);
        visit(contact.chromosome2, contact.position2);
      }
    }
  }
};

/// 5 GB of memory. Larger experiments come binned, as .cool or .hic.
inline constexpr std::size_t max_table_rows = 200'000'000;
inline constexpr std::size_t max_table_chromosomes = 1'000'000;
inline constexpr std::size_t max_table_barcodes = 5'000'000;

/// Gives each distinct name the next number.
class NameNumbers {
 public:
  int operator()(std::string_view name) {
    if (last_ >= 0 && names_[last_] == name) return last_;
    auto found = numbers_.find(name);
    if (found == numbers_.end()) {
      found = numbers_.emplace(name, static_cast<int>(names_.size())).first;
      names_.emplace_back(name);
    }
    return last_ = found->second;
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_map<std::string, int, Hash, std::equal_to<>> numbers_;
  std::vector<std::string> names_;
  int last_ = -1;
};

}  // namespace hiclens
