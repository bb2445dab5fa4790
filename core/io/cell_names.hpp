#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace hiclens {

/// `name` without the endings that say how it is stored: "A1.pairs.gz" gives "A1".
[[nodiscard]] std::string without_file_suffixes(std::string name);

[[nodiscard]] inline std::string cell_name_of(const std::filesystem::path& file) {
  return without_file_suffixes(file.filename().string());
}

/// A name that is safe as one part of a path or of an HDF5 path. What had to go is written %XX.
[[nodiscard]] std::string path_safe_name(std::string_view name);

/// The same, shortened where that is too long for the name of a .cool file.
[[nodiscard]] std::string file_stem_for(std::string_view name);

/// `wanted`, or that with a number, and adds it to `taken`. Names that differ only in letter case
/// count as the same, as they do on many disks; `taken` holds them in lower case.
[[nodiscard]] std::string unused_name(const std::string& wanted, std::set<std::string>& taken);

/// Orders "cell2" before "cell10".
[[nodiscard]] bool natural_less(std::string_view a, std::string_view b);

}  // namespace hiclens
