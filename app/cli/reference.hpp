#pragma once

// The options in words, for --help and for the manual.

#include "jobs/declare/field.hpp"

namespace hiclens::cli {

inline constexpr const char* threads_help = "Threads to use; by default all cores";
inline constexpr const char* json_help = "Print the result and its provenance as JSON";

/// "SIZE", "FILE,…"; empty for a flag.
[[nodiscard]] std::string placeholder_of(const Field& field);
/// Its help, choices and default.
[[nodiscard]] std::string explanation_of(const Field& field);
/// A line for each, with the defaults of its settings.
[[nodiscard]] std::string list_of_methods();
/// docs/command-reference.md.
[[nodiscard]] std::string command_reference();

}  // namespace hiclens::cli
