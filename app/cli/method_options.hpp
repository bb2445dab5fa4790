#pragma once

#include <string>
#include <vector>

#include "session.hpp"

namespace hiclens::cli {

/// --method, --model, --max-distance and every method's parameters.
void add_method_options(CLI::App& command, Recipe& recipe, const std::string& help,
                        const std::string& option = "--method");

/// The session's cells with their labels.
[[nodiscard]] CohortPtr cohort_of(const Session& session, std::vector<CellEntry> cells);

/// Refuses settings without a method, and what they need and lack. Once the cells have been found.
void check_recipe(const Session& session, const Recipe& recipe);

}  // namespace hiclens::cli
