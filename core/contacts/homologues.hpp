#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace hiclens {

/// Which parental copy a contact's end lies on.
enum class Homologue : std::int8_t { unknown = -1, paternal = 0, maternal = 1 };

/// Splits "1(pat)" or "chr1b" into chromosome and homologue. A bare a or b counts only if its twin
/// is among `names`, since chr2a can be a chromosome of its own.
[[nodiscard]] std::pair<std::string, Homologue> split_homologue(const std::string& name,
                                                                const std::set<std::string>& names);

}  // namespace hiclens
