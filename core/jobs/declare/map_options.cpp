#include "jobs/declare/map_options.hpp"

#include <format>

#include "methods/enhanced_map.hpp"
#include "methods/method.hpp"

namespace hiclens {
namespace {

Field::Type field_type_of(const Parameter& parameter) {
  if (!parameter.choices.empty()) return Field::Type::choice;
  if (parameter.kind == Parameter::Kind::on_off) return Field::Type::flag;
  return parameter.kind == Parameter::Kind::whole ? Field::Type::whole : Field::Type::number;
}

Json field_value_of(const Parameter& parameter, double value) {
  if (parameter.kind == Parameter::Kind::on_off) return value != 0;
  if (parameter.choices.empty()) return value;
  return parameter.choices[static_cast<std::size_t>(std::clamp(value, parameter.minimum, parameter.maximum))];
}

/// `parameter` is the registry's own.
Field& declare_parameter(FieldList& fields, const Parameter& parameter, ParameterValues& values) {
  const auto get = [&] {
    const auto found = values.find(parameter.name);
    if (found != values.end()) return field_value_of(parameter, found->second);
    return parameter.kind == Parameter::Kind::on_off ? Json(false) : Json();
  };
  const auto set = [&](const Json& json) {
    if (json.is_null() || json == false) {
      values.erase(parameter.name);
    } else if (json.is_string()) {
      values[parameter.name] = static_cast<double>(
          std::ranges::find(parameter.choices, json.get<std::string>()) - parameter.choices.begin());
    } else {
      values[parameter.name] = json.is_boolean() ? 1 : json.get<double>();
    }
  };
  Field& field = fields.custom(parameter.name, field_type_of(parameter), parameter.help, get, set);
  if (field.type != Field::Type::flag) field.implied = field_value_of(parameter, parameter.default_value);
  for (const std::string& name : parameter.choices) field.choices.push_back({name});
  return field.labelled(parameter.label).within(parameter.minimum, parameter.maximum);
}

std::string with_methods(const std::function<bool(const Method&)>& holds) {
  std::vector<std::string> names;
  for (const Method& method : methods()) {
    if (holds(method)) names.push_back(method.name);
  }
  return std::format("with the method{} {}", names.size() > 1 ? "s" : "", listed(names, names.size()));
}

const Parameter* parameter_of(const Method& method, const std::string& name) {
  const auto found = std::ranges::find(method.parameters, name, &Parameter::name);
  return found == method.parameters.end() ? nullptr : &*found;
}

}  // namespace

Field& declare_method(FieldList& fields, const std::string& option, Recipe& recipe, const std::string& help,
                      const std::string& implied) {
  Field& field = fields.add(option, recipe.method, help);
  field.type = Field::Type::choice;
  if (!implied.empty()) field.implied = implied;
  for (const Method& method : methods()) field.choices.push_back({method.name, method.label});
  declare_method_settings(fields, recipe, recipe.method.empty() ? implied : recipe.method);
  return field;
}

void declare_method_settings(FieldList& fields, Recipe& recipe, const std::string& method) {
  const Method* chosen = method_named(method);
  const auto for_methods = [&](Field& field, const std::function<bool(const Method&)>& holds,
                               Field::Idle otherwise = Field::Idle::refused) {
    field.applies(chosen != nullptr && holds(*chosen), with_methods(holds), otherwise);
  };
  if (chosen != nullptr && chosen->many_cells) fields.draws_on_other_cells = true;
  fields.section = "Methods' settings";
  for (const Method& owner : methods()) {
    for (const Parameter& first : owner.parameters) {
      if (fields.find(first.name) != nullptr) continue;
      // Methods that share a name have limits and defaults of their own.
      const Parameter* own = chosen != nullptr ? parameter_of(*chosen, first.name) : nullptr;
      Field& field = declare_parameter(fields, own != nullptr ? *own : first, recipe.parameters);
      for_methods(field, [&](const Method& each) { return parameter_of(each, first.name) != nullptr; });
      if (chosen != nullptr && own == nullptr)
        field.condition += std::format(", and {} has no setting “{}”", chosen->name, first.name);
    }
  }
  const std::string usual_reach =
      std::format("{} bins, or all at {} and coarser", default_reach, format_bp(whole_chromosomes_from));
  fields
      .size("max-distance", recipe.max_distance,
            "How far from the diagonal to enhance; by default " + usual_reach)
      .labelled("Reach", usual_reach)
      .applies(chosen != nullptr, "with a method");
  for_methods(
      fields
          .add("only-in", recipe.region,
               "Run the method within this region, or in “all”. That is quicker, and changes the values")
          .labelled("Only in", "The whole genome"),
      &Method::depends_on_region, recipe.region == "all" ? Field::Idle::noted : Field::Idle::refused);
  for_methods(fields
                  .add("within-labels", recipe.within_labels,
                       "Impute each cell only from those with its label. The result is then no evidence for "
                       "the labels")
                  .labelled("Within labels"),
              &Method::many_cells);
  for_methods(fields
                  .input("model", recipe.model_file,
                         "A model that you trained, or a PyTorch checkpoint, in place of the shipped one")
                  .labelled("Model", "The shipped model"),
              [](const Method& each) { return !each.model.empty(); });
  for_methods(
      fields.input("bulk", recipe.bulk_file, "A bulk map of the same cells, which their mean should follow")
          .labelled("Bulk map", "None"),
      &Method::takes_bulk);
  fields.section.clear();
}

void SubjectOptions::declare(FieldList& fields, bool applies) {
  const char* to_contacts = applies ? "" : "to contacts, not to a structure";
  fields.add("group", group, "Take the sum of this group of a project, or of the cells with this label")
      .of_groups()
      .applies(applies, to_contacts);
  fields.add("thin", fraction, "First keep each contact with this chance")
      .within(1e-9, 1)
      .applies(applies, to_contacts);
  fields.add("raw", raw, "Of an enhanced file, take the raw counts")
      .applies(applies && fields.facts.has_prediction, "to an enhanced file", Field::Idle::noted);
}

void set_options_for(const MapSpec& map, std::vector<std::string>& cells, SubjectOptions& subject,
                     Recipe& recipe) {
  const Subject& shown = *map.subject;
  subject = {.fraction = shown.fraction, .raw = map.is<RawCounts>() && shown.info.prediction.has_value()};
  if (shown.members.empty()) {
    cells = {shown.name()};
  } else {
    subject.group = shown.name();
  }
  recipe = map.enhanced() != nullptr ? map.enhanced()->recipe : no_method();
}

}  // namespace hiclens
