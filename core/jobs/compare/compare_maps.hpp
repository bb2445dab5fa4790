#pragma once

#include "jobs/declare/run.hpp"

namespace hiclens {

struct CompareMaps : CommonOptions {
  static constexpr JobName name{"compare", "Score one map against a reference, or one .3dg against another"};

  Bp max_distance = 0;
  std::optional<int> half_width;
  bool by_schicedrn_protocol = false;

  void declare(FieldList& fields);
  Report run(Run& run) const;
};

}  // namespace hiclens
