#include "contacts/homologues.hpp"

#include <array>
#include <set>

#include "base/text.hpp"

namespace hiclens {

std::pair<std::string, Homologue> split_homologue(const std::string& name,
                                                  const std::set<std::string>& names) {
  constexpr std::array<std::array<std::string_view, 2>, 3> endings{
      {{"(pat)", "(mat)"}, {".a", ".b"}, {"a", "b"}}};
  for (const auto& pair : endings) {
    for (const int copy : {0, 1}) {
      const bool is_plain = name.ends_with(')');
      if (!(is_plain ? lower_case(name) : name).ends_with(pair.at(copy))) continue;
      const std::string stem = name.substr(0, name.size() - pair.at(copy).size());
      if (is_plain || names.contains(stem + std::string(pair.at(1 - copy))))
        return {stem, static_cast<Homologue>(copy)};
    }
  }
  return {name, Homologue::unknown};
}

}  // namespace hiclens
