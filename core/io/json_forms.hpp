#pragma once

#include <nlohmann/json.hpp>

#include "io/import_options.hpp"

namespace hiclens {

using Json = nlohmann::ordered_json;
/// For large objects, in which Json finds a name slowly.
using SortedJson = nlohmann::json;

/// Text that is not valid UTF-8, as a file's name may be, is replaced and not refused.
[[nodiscard]] inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

NLOHMANN_JSON_SERIALIZE_ENUM(Coordinates, {{Coordinates::automatic, "auto"},
                                           {Coordinates::positions, "positions"},
                                           {Coordinates::bin_starts, "starts"},
                                           {Coordinates::bin_midpoints, "midpoints"},
                                           {Coordinates::bin_numbers, "bins"},
                                           {Coordinates::bin_numbers_from_one, "bins-from-1"}})

NLOHMANN_JSON_SERIALIZE_ENUM(Grouping, {{Grouping::automatic, "auto"},
                                        {Grouping::by_file, "file"},
                                        {Grouping::by_folder, "folder"}})

template <typename AnyJson>
void to_json(AnyJson& json, Role role) {
  json = std::ranges::find(role_names, role, &RoleName::role)->name;
}

template <typename AnyJson>
void from_json(const AnyJson& json, Role& role) {
  const auto found = std::ranges::find(role_names, json.template get<std::string>(), &RoleName::name);
  role = found == role_names.end() ? Role::unused : found->role;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ImportOptions, genome, keep_duplicates, ignore_counts,
                                                drop_overruns, coordinates, bin_size, wanted_resolution,
                                                columns, chromosome, bins_file, roles, cell_columns, grouping)

}  // namespace hiclens
