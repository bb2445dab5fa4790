#include "cli/reference.hpp"

#include <format>

#include "jobs/maps/enhance.hpp"
#include "jobs/registry.hpp"

namespace hiclens::cli {
namespace {

constexpr const char* table_head = "\n| Option | Meaning | Applies only |\n|---|---|---|\n";

std::string usage_of(const Field& field) {
  std::string usage = field.option();
  if (field.is_positional()) return usage + "…";
  if (field.has_negation()) usage += "`, `--no-" + field.name;
  return field.type == Field::Type::flag ? usage : usage + " " + placeholder_of(field);
}

std::string reference_row(const Field& field) {
  // Without what a message adds about the method in use.
  const std::string condition = field.condition.substr(0, field.condition.find(", and "));
  return std::format("| `{}` | {}{} | {} |\n", usage_of(field), field.is_required ? "**Required.** " : "",
                     explanation_of(field), condition);
}

std::string defaults_of(const Method& method) {
  std::vector<std::string> defaults;
  for (const Parameter& parameter : method.parameters) {
    if (parameter.kind == Parameter::Kind::on_off) continue;
    const auto choice = static_cast<std::size_t>(parameter.default_value);
    defaults.push_back(std::format(
        "--{} {}", parameter.name,
        parameter.choices.empty() ? std::format("{}", parameter.default_value) : parameter.choices[choice]));
  }
  return listed(defaults);
}

}  // namespace

std::string placeholder_of(const Field& field) {
  // In the order of Field::Type.
  constexpr std::array names{"", "N", "X", "SIZE", "TEXT", "NAME", "FILE", "FILE"};
  std::string one = names.at(static_cast<std::size_t>(field.type));
  if (!field.is_list || field.is_positional()) return one;
  return field.count > 0 ? one + field.delimiter + one : one + ",…";
}

std::string explanation_of(const Field& field) {
  std::string text = field.help.ends_with('.') ? field.help : field.help + ".";
  std::vector<std::string> names;
  names.reserve(field.choices.size());
  for (const Field::Choice& choice : field.choices) names.push_back(choice.name);
  if (!names.empty()) text += " One of " + listed(names, names.size()) + ".";
  std::vector<std::string> usual;
  for (const Json& value : field.values()) {
    if (field.type != Field::Type::flag && value != 0) usual.push_back(field.word_for(value));
  }
  if (field.type == Field::Type::choice && usual.empty() && field.implied.is_string())
    usual = {field.implied};
  return usual.empty() ? text : text + " Default: " + listed(usual) + ".";
}

std::string list_of_methods() {
  std::string text = "Methods:";
  for (const Method& method : methods()) {
    const std::string defaults = defaults_of(method);
    text += std::format("\n{}: {}{}", method.name, method.summary,
                        defaults.empty() ? "" : " Defaults: " + defaults + ".");
  }
  return text;
}

std::string command_reference() {
  std::string text =
      "# Command reference\n\n"
      "This page is the output of `hiclens-cli --reference`. [Command line](command-line.md) explains how "
      "the commands\n"
      "are used. An option that is given where it does not apply is refused or, if its wish holds anyway, "
      "noted.\n";
  for (const AnyJob& job : all_jobs()) {
    std::string rows;
    std::vector<std::string> sections;
    for (const Field& field : job.fields()) {
      if (field.section.empty()) rows.insert(field.is_positional() ? 0 : rows.size(), reference_row(field));
      if (!field.section.empty() && std::ranges::count(sections, field.section) == 0)
        sections.push_back(field.section);
    }
    text += std::format("\n## {}\n\n{}. Also takes: {}.\n{}{}", job.name().command, job.name().summary,
                        listed(sections), table_head, rows);
  }
  // This job has every shared option.
  AnyJob enhance = Enhance();
  enhance.common().inputs.paths = {"cells"};
  std::map<std::string, std::string> shared;
  for (const Field& field : enhance.fields()) {
    if (!field.section.empty()) shared[field.section] += reference_row(field);
  }
  shared["Shared options"] +=
      std::format("| `--threads N` | {}. | |\n| `--json` | {}. | |\n", threads_help, json_help);
  for (const auto& [section, rows] : shared | std::views::reverse)
    text += std::format("\n## {}\n{}{}", section, table_head, rows);
  text += "\n## Methods\n\n| Name | What it does | Defaults |\n|---|---|---|\n";
  for (const Method& method : methods())
    text += std::format("| `{}` | {} | {} |\n", method.name, method.summary, defaults_of(method));
  return text;
}

}  // namespace hiclens::cli
