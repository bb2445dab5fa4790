#pragma once

#include <unordered_map>

#include "io/text/parsed_table.hpp"

namespace hiclens {

/// The places that a matrix's numbers stand for: the rows of a BED file, the matrix's own labels, or fragment
/// ends.
struct BinList {
  struct Place {
    int chromosome = 0;
    std::int32_t start = 0;
  };

  NameNumbers chromosomes;
  std::vector<Bp> lengths;
  /// By their numbers less `first_number`.
  std::unordered_map<Bp, Place> places;
  /// 0 or 1, as the list itself counts.
  int first_number = 0;
  /// The highest key of `places`.
  Bp last = -1;
  /// Of the widest bin; 0 for fragment ends.
  Bp width = 0;

  void add(Bp index, std::string_view chromosome, Bp start, Bp end);
  [[nodiscard]] std::size_t bytes() const { return 1024 + (48 * places.size()); }
};

/// The list that the user gave or that lies beside this matrix; an empty path if there is none.
[[nodiscard]] std::filesystem::path bin_list_of(const std::filesystem::path& matrix,
                                                const TableLayout& layout, const ImportOptions& options);

/// A BED file of bins, or schic2's table of fend, chromosome and position.
[[nodiscard]] std::shared_ptr<const BinList> read_bin_list(const std::filesystem::path& file,
                                                           const TableLayout& layout, const Job& job);

}  // namespace hiclens
