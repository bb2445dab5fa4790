#pragma once

#include "jobs/declare/field.hpp"
#include "methods/device.hpp"
#include "methods/recipe.hpp"
#include "study/maps/map_content.hpp"
#include "study/opening.hpp"

namespace hiclens {

/// The options that most jobs share. A job starts from these and adds its own.
struct CommonOptions {
  /// In the window it has no paths: the job then runs on the open study.
  StudyInputs inputs;
  /// Names of cells, groups or labels; empty for all cells.
  std::vector<std::string> cells;
  /// I and N, or empty.
  std::vector<int> shard;
  MapChoice choice;
  std::uint64_t seed = 0;
  Hardware hardware;

  /// Which of them make a difference to a job as it stands.
  struct Uses {
    bool cells = true;
    bool labels = false;
    bool resolution = true;
    bool region = true;
    bool seed = false;
    bool device = false;
    bool precision = false;

    /// Also those that the recipe's method needs, if it has one.
    [[nodiscard]] Uses with(const Recipe& recipe) const;
  };

  /// The inputs, which of their cells to take, and how to read them; then all of `declare_settings`.
  void declare_common(FieldList& fields, const Uses& uses);
  void declare_settings(FieldList& fields, const Uses& uses);
};

}  // namespace hiclens
