#include "method_options.hpp"
#include "base/files.hpp"

#include <algorithm>
#include <format>

namespace hiclens::cli {
namespace {

void add_parameter(CLI::App& command, const Parameter& parameter, const std::string& help, Recipe& recipe) {
  const std::string option = "--" + parameter.name;
  const auto set = [&recipe, name = parameter.name](double value) { recipe.parameters[name] = value; };
  CLI::Option* added = nullptr;
  if (parameter.kind == Parameter::Kind::on_off) {
    added = command.add_flag_callback(option, [set] { set(1); }, help);
  } else if (parameter.choices.empty()) {
    added = command.add_option_function<double>(option, set, help);
  } else {
    const auto choose = [set, &choices = parameter.choices](const std::string& name) {
      set(static_cast<double>(std::ranges::find(choices, name) - choices.begin()));
    };
    added = command.add_option_function<std::string>(option, choose, help)
                ->transform(CLI::IsMember(parameter.choices, CLI::ignore_case));
  }
  added->group("Methods' settings");
}

}  // namespace

void add_method_options(CLI::App& command, Recipe& recipe, const std::string& help,
                        const std::string& option) {
  std::string all = help;
  std::vector<const Parameter*> parameters;
  std::map<std::string, std::vector<std::string>> users;
  for (const Method& method : methods()) {
    all += std::format("\n{}: {}", method.name, method.summary);
    for (const Parameter& parameter : method.parameters) {
      if (users[parameter.name].empty()) parameters.push_back(&parameter);
      const auto value = static_cast<std::size_t>(parameter.default_value);
      users[parameter.name].push_back(std::format(
          "{} ({})", method.name,
          parameter.choices.empty() ? std::format("{}", parameter.default_value) : parameter.choices[value]));
    }
  }
  command.add_option(option, recipe.method, all)->capture_default_str();
  command.add_option("--model", recipe.model_file,
                     "A model that “train” wrote, or a PyTorch checkpoint, in place of the shipped one");
  add_size(command, "--max-distance", recipe.max_distance,
           "How far from the diagonal to enhance; by default 128 bins, or whole chromosomes from 500kb");
  command.add_flag(
      "--within-labels", recipe.within_labels,
      "Impute each cell only from those with its label. The result is then no evidence for the labels");
  command.add_option("--only-in", recipe.region,
                     "Run the method within this region only. That is quicker, and changes the values of "
                     "most published methods");
  command.add_option("--bulk", recipe.bulk_file, "A bulk map, for scrabble");
  for (const Parameter* parameter : parameters)
    add_parameter(command, *parameter, parameter->help + " For " + listed(users[parameter->name]), recipe);
}

void check_recipe(const Session& session, const Recipe& recipe) {
  if (recipe.method.empty() && recipe != Recipe{.method = ""})
    throw UserError("Those settings belong to a method. Name it too.");
  require_not_inputs({session.output}, {recipe.model_file, recipe.bulk_file});
  if (recipe.within_labels && session.labels().empty()) throw UserError("--within-labels needs --labels.");
}

CohortPtr cohort_of(const Session& session, std::vector<CellEntry> cells) {
  std::map<std::string, std::string> labels;
  for (const auto& [name, label] : session.labels()) labels[name] = label.label;
  return std::make_shared<Cohort>(std::move(cells), std::move(labels), session.import_options());
}

}  // namespace hiclens::cli
