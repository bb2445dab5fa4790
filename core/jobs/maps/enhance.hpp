#pragma once

#include "jobs/maps/convert.hpp"

namespace hiclens {

struct Enhance : MapsOptions {
  static constexpr JobName name{"enhance", "Predict the contacts that the experiment missed"};

  /// Without a method it is the model's, or else the default one.
  Recipe recipe = no_method();
  std::filesystem::path zeros;

  void declare(FieldList& fields);
  void complete();
  Report run(Run& run) const;
  /// What it would write as `output`.
  [[nodiscard]] Batch batch(Run& run) const;
};

}  // namespace hiclens
