#include "cli/parsing.hpp"

#include <CLI/CLI.hpp>

#include "base/installation.hpp"
#include "cli/reference.hpp"
#include "jobs/registry.hpp"

namespace hiclens::cli {
namespace {

void add_option(CLI::App& command, const Field& field) {
  const std::string help = explanation_of(field);
  const std::string names = field.name == "output" ? "-o,--output" : field.option();
  CLI::Option* option = nullptr;
  if (field.type == Field::Type::flag) {
    const std::string negation = field.has_negation() ? ",!--no-" + field.name : "";
    option = command.add_flag_function(
        names + negation, [field](std::int64_t count) { field.set(count > 0); }, help);
  } else {
    option = command.add_option_function<std::vector<std::string>>(
        names, [field](const auto& words) { field.take(words); }, help);
    option->type_name(placeholder_of(field));
    if (!field.is_list) option->expected(1)->allow_extra_args(false);
    if (field.delimiter == ' ') option->type_size(field.count)->expected(1)->allow_extra_args(false);
    if (field.is_list && !field.is_positional() && field.delimiter != ' ')
      option->delimiter(field.delimiter)->allow_extra_args(false);
  }
  if (!field.section.empty()) option->group(field.section);
}

}  // namespace

Call parse_call(std::vector<std::string> words) {
  constexpr int most_threads = 1024;
  CLI::App app("Enhance, judge, cluster and fold single-cell Hi-C maps.", "hiclens-cli");
  app.set_version_flag("--version", "HiCLens " + std::string(version()));
  bool wants_reference = false;
  app.add_flag("--reference", wants_reference, "Print every command's options as Markdown");
  app.require_subcommand(0, 1);
  Call call;
  for (AnyJob& job : all_jobs()) {
    CLI::App& command = *app.add_subcommand(job.name().command, job.name().summary);
    if (words.empty() || words.front() != job.name().command) continue;
    const FieldList fields = call.job.emplace(std::move(job)).fields();
    for (const Field& field : fields) add_option(command, field);
    command.add_option("--threads", call.threads, threads_help)
        ->check(CLI::Range(1, most_threads))
        ->group("Shared options");
    command.add_flag("--json", call.as_json, json_help)->group("Shared options");
    if (fields.find("max-distance") != nullptr && fields.find("bulk") != nullptr)
      command.footer(list_of_methods());
  }
  try {
    std::ranges::reverse(words);  // as CLI11 takes them
    app.parse(words);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    return {.text = text.str()};
  } catch (const CLI::ParseError& error) {
    throw UserError(std::string(error.what()) + "\nRun with --help for more information.");
  }
  if (wants_reference) return {.text = command_reference()};
  if (!call.job) throw UserError(app.help());
  return call;
}

}  // namespace hiclens::cli
