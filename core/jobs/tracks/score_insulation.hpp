#pragma once

#include "jobs/declare/run.hpp"

namespace hiclens {

struct ScoreInsulation : CommonOptions {
  static constexpr JobName name{"insulation", "Score insulation and call TAD boundaries"};

  std::filesystem::path output;
  Bp window = 0;
  std::optional<double> least_strength;
  bool uncorrected = false;
  std::filesystem::path model;

  void declare(FieldList& fields);
  Report run(Run& run) const;
};

}  // namespace hiclens
