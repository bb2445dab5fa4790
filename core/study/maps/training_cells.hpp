// Which cells a model has learned from, so that Evaluate can say when it scores one of them.
#pragma once

#include <filesystem>
#include <set>

#include "contacts/contact_map.hpp"

namespace hiclens {

/// The fact of a model that lists their fingerprints.
inline constexpr std::string_view training_cells_fact = "training_cells";

/// A hash of which megabases touch within each chromosome. It does not depend on the cell's name, file or
/// resolution. Empty for a map without such contacts, or whose bins do not add up to a megabase.
[[nodiscard]] std::string cell_fingerprint(const MapPtr& counts, const Job& job);

/// Those that the model lists or, for a shipped one, that a .cells file beside it does.
[[nodiscard]] std::set<std::string> training_cells_of(const std::filesystem::path& model_file);

}  // namespace hiclens
