#pragma once

// How results are kept in a project. A field that a later version adds is missing there, and keeps its
// default.

#include <optional>

#include "base/error.hpp"
#include "io/json_forms.hpp"
#include "methods/recipe.hpp"
#include "numerics/matrix.hpp"

namespace hiclens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Recipe, method, parameters, model_file, max_distance, region,
                                                within_labels, bulk_file, seed)

[[nodiscard]] inline std::string compact_text(const SortedJson& json) {
  return json.dump(-1, ' ', false, SortedJson::error_handler_t::replace);
}

/// A stored result is input too: its sizes are checked before anything relies on them.
inline void require_sound(bool is_sound) {
  if (!is_sound) throw UserError("A result in this project is damaged. Compute it again.");
}

/// JSON has no NaN, so a missing number was written as null.
inline void restore_missing_numbers(SortedJson& json) {
  if (json.is_null()) json = std::nan("");
  if (!json.is_structured()) return;
  for (SortedJson& part : json) restore_missing_numbers(part);
}

template <typename Value>
[[nodiscard]] Value from_stored_text(const std::string& text) {
  try {
    SortedJson json = SortedJson::parse(text);
    restore_missing_numbers(json);
    return json.get<Value>();
  } catch (const SortedJson::exception&) {
    require_sound(false);
    throw;
  }
}

}  // namespace hiclens

/// As a list of one value or none, since null is a missing number.
template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(hiclens::SortedJson& json, const std::optional<Value>& value) {
    json = hiclens::SortedJson::array();
    if (value) json.push_back(*value);
  }
  static void from_json(const hiclens::SortedJson& json, std::optional<Value>& value) {
    value = json.empty() ? std::nullopt : std::optional(json.at(0).get<Value>());
  }
};

template <>
struct nlohmann::adl_serializer<hiclens::Matrix> {
  static void to_json(hiclens::SortedJson& json, const hiclens::Matrix& matrix) {
    json = hiclens::SortedJson::array();
    for (const auto row : matrix.rowwise()) json.push_back(std::vector<double>(row.begin(), row.end()));
  }
  static void from_json(const hiclens::SortedJson& json, hiclens::Matrix& matrix) {
    const auto rows = json.get<std::vector<std::vector<double>>>();
    for (const auto& row : rows) hiclens::require_sound(row.size() == rows.front().size());
    matrix.resize(std::ssize(rows), rows.empty() ? 0 : std::ssize(rows.front()));
    for (Eigen::Index at = 0; at < matrix.rows(); ++at) matrix.row(at) = hiclens::as_vector(rows[at]);
  }
};
