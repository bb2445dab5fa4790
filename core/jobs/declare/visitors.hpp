#pragma once

// All that follows from a job's fields, each written once for every job.

#include <set>

#include "jobs/declare/any_job.hpp"
#include "study/study.hpp"

namespace hiclens {

/// Its options as the words of a command, without the command's name. Inputs come first.
[[nodiscard]] std::vector<std::string> words_of(const FieldList& fields);

[[nodiscard]] SavedJob saved(const AnyJob& job);
/// Sets the fields of `job`, a new one of the same command. Options that it does not know are passed over.
void restore(AnyJob& job, const SavedJob& from);
template <typename Declared>
[[nodiscard]] Declared restored(const SavedJob& from) {
  AnyJob job = Declared();
  restore(job, from);
  return job.as<Declared>();
}

/// The job with the fields reset that do not apply, such as those that a form hides.
[[nodiscard]] AnyJob without_idle_fields(AnyJob job);
[[nodiscard]] AnyJob without_outputs(AnyJob job);

enum class Scope : std::uint8_t {
  whole_job,
  /// Without the fields that only choose which cells are taken.
  one_cell
};

/// The command and every option that applies. It names inputs but not their folders, and no outputs.
[[nodiscard]] Json provenance_of(const AnyJob& job, Scope scope);
/// Changes with the provenance, and whenever one of the files that it names does.
[[nodiscard]] std::string key_of(const AnyJob& job, Scope scope);

/// Those of `study` that the job's result depends on.
[[nodiscard]] std::set<std::string> cells_needed(const AnyJob& job, const Study& study);
/// Changes with the job's options, its files and those cells. It stays when they are moved with the project.
[[nodiscard]] std::string result_key(const AnyJob& job, const Study& study);

template <typename Analysis>
[[nodiscard]] SavedResult saved_result(const Analysis& job, const typename Analysis::Result& result,
                                       const Study& study) {
  return {saved(job), result_key(job, study), std::make_shared<std::string>(Analysis::stored(result))};
}

}  // namespace hiclens
