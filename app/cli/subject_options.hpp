#pragma once

#include <string>

#include "session.hpp"

namespace hiclens::cli {

/// Which of a cell's or a group's maps a command takes, as a panel of the window does.
struct SubjectOptions {
  std::string group;
  double fraction = 1;
  bool raw = false;
};

void add_subject_options(CLI::App& command, SubjectOptions& options);

/// The group, the one cell, or all the cells as one group; thinned if that was asked for. Through the
/// recipe's method if it has one. Its resolution is not set.
[[nodiscard]] PanelSource chosen_source(Session& session, const SubjectOptions& options,
                                        const Recipe& recipe);

}  // namespace hiclens::cli
