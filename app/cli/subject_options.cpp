#include "subject_options.hpp"

#include "method_options.hpp"
#include "study/cells/subjects.hpp"

namespace hiclens::cli {

void add_subject_options(CLI::App& command, SubjectOptions& options) {
  command.add_option("--group", options.group,
                     "Take the sum of this group of a project, or of the cells with this label");
  command
      .add_option("--thin", options.fraction,
                  "First keep each contact with this chance, as a panel of the window does")
      ->check(CLI::Range(1e-9, 1.0));
  command.add_flag("--raw", options.raw, "Of an enhanced file, take the raw counts");
}

PanelSource chosen_source(Session& session, const SubjectOptions& options, const Recipe& recipe) {
  const std::vector<SubjectPtr> found =
      options.group.empty() ? session.subjects(session.cells()) : session.groups({options.group});
  check_recipe(session, recipe);
  if (found.size() > 1) session.say("The cells are taken as one group.");
  PanelSource source{found.size() == 1 ? found.front() : group_subjects({{"group", found}}, false).front()};
  for (const std::string& line : source.subject->info.report.describe()) session.say(line);
  if (options.fraction < 1) source.subject = thinned_subject(*source.subject, options.fraction);
  if (source.subject->info.prediction && !options.raw) source.kind = PanelSource::Kind::stored;
  if (recipe.method.empty()) return source;
  source.kind = PanelSource::Kind::enhanced;
  source.recipe = recipe;
  if (find_method(recipe.method).many_cells) source.cohort = cohort_of(session, session.all_cells());
  return source;
}

}  // namespace hiclens::cli
