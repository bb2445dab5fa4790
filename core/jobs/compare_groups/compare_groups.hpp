#pragma once

#include "jobs/compare_groups/group_comparison.hpp"
#include "jobs/declare/run.hpp"

namespace hiclens {

struct CompareGroups : CommonOptions {
  static constexpr JobName name{
      "compare-groups", "Compare two groups' insulation and compartments on a chromosome, at matched depth"};
  using Result = Comparison;

  std::vector<std::string> groups;
  std::filesystem::path output;
  std::filesystem::path boundaries;
  std::filesystem::path pile_ups;
  /// Zero: the usual number of bins.
  Bp window = 0;
  std::filesystem::path gc_file;
  std::filesystem::path sites;
  Recipe recipe = no_method();

  void declare(FieldList& fields);
  [[nodiscard]] Result compute(Run& run) const;
  Report write(const Result& result, Run& run) const;
  [[nodiscard]] static std::string stored(const Result& result);
  [[nodiscard]] static Result restored(const std::string& text);
  /// What was done, in a few sentences.
  [[nodiscard]] std::string methods_text(const Result& result) const;
};

}  // namespace hiclens
