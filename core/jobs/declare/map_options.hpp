#pragma once

// The options that say which map a job takes, as a panel of the window does.

#include "jobs/declare/field.hpp"
#include "methods/recipe.hpp"
#include "study/maps/map_spec.hpp"

namespace hiclens {

/// A recipe without a method.
[[nodiscard]] inline Recipe no_method() { return {.method = ""}; }

/// The option that names the method. `implied` is the one that is used without it.
Field& declare_method(FieldList& fields, const std::string& option, Recipe& recipe, const std::string& help,
                      const std::string& implied = {});
/// Its model, its reach and every method's parameters. Those of `method` apply.
void declare_method_settings(FieldList& fields, Recipe& recipe, const std::string& method);

struct SubjectOptions {
  std::string group;
  double fraction = 1;
  bool raw = false;

  void declare(FieldList& fields, bool applies = true);
  /// A group may be matched in depth.
  [[nodiscard]] bool is_random() const { return fraction < 1 || !group.empty(); }
};

/// Sets the options that give `map`, but for its resolution.
void set_options_for(const MapSpec& map, std::vector<std::string>& cells, SubjectOptions& subject,
                     Recipe& recipe);

}  // namespace hiclens
