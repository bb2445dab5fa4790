#pragma once

#include "jobs/declare/run.hpp"

namespace hiclens {

struct Simulate : CommonOptions {
  static constexpr JobName name{"simulate", "Make cells whose truth is known"};
  enum class Model : std::uint8_t { polymer, helix, coordinates };

  std::filesystem::path output;
  Model model = Model::polymer;
  std::optional<int> count;
  int types = 3;
  std::optional<int> contacts;
  int ploidy = 1;
  int loci = 61;
  std::optional<double> intercept;
  std::optional<double> covariates;
  std::filesystem::path truth;
  std::filesystem::path bulk;
  std::filesystem::path sheet;

  void declare(FieldList& fields);
  Report run(Run& run) const;
};

}  // namespace hiclens
