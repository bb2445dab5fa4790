#pragma once

#include "jobs/declare/run.hpp"
#include "jobs/evaluate/evaluation.hpp"

namespace hiclens {

struct Evaluate : CommonOptions {
  static constexpr JobName name{"evaluate",
                                "Rank methods by how well they predict hidden contacts of these cells"};
  using Result = Evaluation;
  /// Among `tried`: the method of the project's toolbar, with its settings.
  static constexpr std::string_view saved_method = "saved";

  std::filesystem::path output;
  /// Names of methods. Empty: all that are quick enough.
  std::vector<std::string> tried;
  std::vector<std::filesystem::path> models;
  int sample = static_cast<int>(EvaluationRequest().most_cells);
  bool everything = false;
  std::filesystem::path boundaries;
  std::filesystem::path truth;

  void declare(FieldList& fields);
  [[nodiscard]] Result compute(Run& run) const;
  Report write(const Result& result, Run& run) const;
  [[nodiscard]] static std::string stored(const Result& result);
  [[nodiscard]] static Result restored(const std::string& text);
};

}  // namespace hiclens
