#pragma once

#include <filesystem>
#include <map>

#include "contacts/source.hpp"

namespace hiclens {

/// Where a .hic file keeps its matrices.
struct HicIndex {
  std::filesystem::path file;
  int version = 0;
  /// By pair of chromosomes, numbered as in our genome. A missing pair has no contacts.
  std::map<std::pair<int, int>, std::int64_t> matrix_positions;
};

[[nodiscard]] MapPtr read_hic_map(const HicIndex& index, const Bins& bins, const Job& job);

/// Contacts in bins past the lengths that the file itself gives; maps leave them out. They are
/// counted at the finest resolution where that is quick.
[[nodiscard]] double count_hic_overruns(const HicIndex& index, const SourceInfo& source, const Job& job);

}  // namespace hiclens
