#pragma once

#include <optional>

#include "jobs/declare/any_job.hpp"

namespace hiclens::cli {

/// What the words of a command ask for.
struct Call {
  /// Unset if there is only something to print.
  std::optional<AnyJob> job;
  std::string text;
  /// Zero: all cores.
  int threads = 0;
  bool as_json = false;
};

/// `words` are those after the program's name.
[[nodiscard]] Call parse_call(std::vector<std::string> words);

}  // namespace hiclens::cli
