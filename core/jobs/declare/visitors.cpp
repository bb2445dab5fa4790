#include "jobs/declare/visitors.hpp"

#include <format>

#include "base/files.hpp"
#include "base/random.hpp"
#include "study/project/stored_forms.hpp"

namespace hiclens {
namespace {

bool counts_in(const Field& field, Scope scope) {
  const bool only_selects = field.role == Field::Role::selection && scope == Scope::one_cell;
  return field.has_effect && field.role != Field::Role::destination && !only_selects;
}

void add_words(const Field& field, std::vector<std::string>& words) {
  if (field.type == Field::Type::flag) {
    words.push_back(field.get() == true ? field.option() : "--no-" + field.name);
    return;
  }
  std::vector<std::string> values;
  for (const Json& value : field.values()) values.push_back(field.word_for(value));
  if (field.is_positional() || field.delimiter == ' ') {
    if (!field.is_positional()) words.push_back(field.option());
    words.insert(words.end(), values.begin(), values.end());
    return;
  }
  std::string joined;
  for (const std::string& value : values)
    joined += (joined.empty() ? "" : std::string(1, field.delimiter)) + value;
  if (joined.starts_with('-')) {
    words.push_back("--" + field.name + "=" + joined);
  } else {
    words.insert(words.end(), {field.option(), joined});
  }
}

/// The groups that the job's fields name.
std::vector<std::string> groups_named(const FieldList& fields) {
  std::vector<std::string> names;
  for (const Field& field : fields) {
    if (!field.names_groups) continue;
    for (const Json& name : field.values()) names.push_back(name);
  }
  return names;
}

}  // namespace

std::vector<std::string> words_of(const FieldList& fields) {
  std::vector<std::string> words;
  for (const bool positional : {true, false}) {
    for (const Field& field : fields) {
      if (field.is_positional() == positional && field.is_given() && field.has_effect)
        add_words(field, words);
    }
  }
  return words;
}

SavedJob saved(const AnyJob& job) {
  SavedJob kept{job.name().command};
  for (const Field& field : job.fields()) {
    if (!field.is_given()) continue;
    if (field.names_files()) {
      kept.files[field.name] = field.files();
    } else {
      kept.options[field.name] = SortedJson(field.get());
    }
  }
  return kept;
}

void restore(AnyJob& job, const SavedJob& from) {
  try {
    for (const Field& field : job.fields()) {
      if (from.options.contains(field.name) && !field.names_files())
        field.set(Json(from.options.at(field.name)));
      if (!from.files.contains(field.name) || !field.names_files()) continue;
      std::vector<std::string> names;
      for (const std::filesystem::path& file : from.files.at(field.name)) names.push_back(file.string());
      field.take(names);
    }
  } catch (const Json::exception&) {
    require_sound(false);
  }
}

AnyJob without_idle_fields(AnyJob job) {
  // A method that is reset leaves its settings idle in turn.
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Field& field : job.fields()) {
      if (field.has_effect || !field.is_given()) continue;
      field.set(field.initial);
      changed = true;
    }
  }
  return job;
}

AnyJob without_outputs(AnyJob job) {
  for (const Field& field : job.fields()) {
    if (field.type == Field::Type::output) field.set(field.initial);
  }
  return job;
}

Json provenance_of(const AnyJob& job, Scope scope) {
  Json provenance{{"command", job.name().command}};
  for (const Field& field : job.fields()) {
    std::vector<Json> values = field.values();
    const bool is_off = field.type == Field::Type::flag && field.get() == false && !field.has_negation();
    if (!counts_in(field, scope) || values.empty() || is_off) continue;
    for (std::size_t at = 0; const std::filesystem::path& file : field.files())
      values[at++] = (file.has_filename() ? file : file.parent_path()).filename().string();
    provenance[field.name] = field.is_list ? Json(values) : values.front();
  }
  return provenance;
}

std::string key_of(const AnyJob& job, Scope scope) {
  std::string text = json_text(provenance_of(job, scope));
  for (const Field& field : job.fields()) {
    if (!counts_in(field, scope)) continue;
    for (const std::filesystem::path& file : field.files()) text += file_stamp(file);
  }
  return hash_text(text);
}

std::set<std::string> cells_needed(const AnyJob& job, const Study& study) {
  const FieldList fields = job.fields();
  std::vector<std::string> groups = groups_named(fields);
  // Where depths are matched, the shallowest of all groups decides.
  if (!groups.empty() && study.project().match_depth) {
    for (const CellGroup& group : study.project().groups) groups.push_back(group.name);
  }
  std::set<std::string> needed;
  const auto add = [&](const std::optional<std::vector<std::string>>& names) {
    if (names) needed.insert(names->begin(), names->end());
  };
  for (const std::string& group : groups) add(study.members_of(group));
  for (const std::string& word : job.common().cells) add(study.cells_called(word));
  if (needed.empty() || fields.draws_on_other_cells) add(study.passing(study.cell_names()));
  return needed;
}

std::string result_key(const AnyJob& job, const Study& study) {
  const FieldList fields = job.fields();
  const Field* within_labels = fields.find("within-labels");
  const bool uses_labels = within_labels != nullptr && within_labels->is_given();
  std::string text = json_text(provenance_of(job, Scope::whole_job));
  for (const Field& field : fields) {
    if (!counts_in(field, Scope::whole_job)) continue;
    // Their sizes, since a copy of the project changes their paths and times.
    for (std::error_code missing; const std::filesystem::path& file : field.files())
      text += std::to_string(std::filesystem::file_size(file, missing)) + " ";
  }
  // A model that is trained further keeps its size.
  if (const Field* model = fields.find("model")) {
    for (const std::filesystem::path& file : model->files()) text += file_stamp(file);
  }
  for (const std::string& name : cells_needed(job, study))
    text += std::format("\n{} {} {}", name, study.subject(name)->summary.contacts,
                        uses_labels ? study.label_of(name).label : "");
  for (const std::string& group : groups_named(fields))
    text += std::format("\n{} {}", study.project().match_depth,
                        listed(study.members_of(group).value_or(std::vector<std::string>()), SIZE_MAX));
  if (fields.uses_saved_method) text += compact_text(study.project().view.recipe);
  return hash_text(text);
}

}  // namespace hiclens
