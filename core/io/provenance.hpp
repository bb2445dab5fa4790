#pragma once

#include "contacts/source.hpp"
#include "io/json_forms.hpp"

namespace hiclens {

/// What a map of structural zeros holds.
inline constexpr std::string_view structural_zero_values =
    "the chance that an observed zero is structural; other observed zeros are dropouts";
/// The attribute `kind` of a column of weights that HiCLens wrote. Balancing the file anew removes it.
inline constexpr std::string_view inverse_visibility = "inverse visibility";

/// What every output says of its origin. It names files but never their folders.
[[nodiscard]] Json provenance_of(const SourceInfo& source);

/// Marks `provenance` as that of a predicted map.
void add_prediction(Json& provenance, const Prediction& prediction);

/// What a map that HiCLens wrote was made from. By it, an output is told from the cells beside it.
struct Origin {
  /// The name and size of the input; for a pool, of its first cell. Older outputs give no size.
  std::string file;
  std::uintmax_t bytes = 0;
  std::string cell;
  bool is_prediction = false;

  [[nodiscard]] bool has_input_of(const Origin& other) const {
    return file == other.file && bytes == other.bytes;
  }
};

void add_origin(Json& provenance, const std::filesystem::path& input);
/// Nothing unless HiCLens wrote the metadata.
[[nodiscard]] std::optional<Origin> origin_of(const std::string& metadata);

/// The prediction that a cooler's metadata records, if HiCLens made it.
[[nodiscard]] std::optional<Prediction> prediction_of(const std::string& metadata);

}  // namespace hiclens
