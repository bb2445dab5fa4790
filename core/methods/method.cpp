#include "methods/method.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/error.hpp"

namespace hiclens {

const Method* method_named(const std::string& name) {
  const auto found = std::ranges::find(methods(), lower_case(name), &Method::name);
  return found == methods().end() ? nullptr : &*found;
}

const Method& find_method(const std::string& name) {
  if (const Method* method = method_named(name)) return *method;
  std::vector<std::string> names;
  for (const Method& method : methods()) names.push_back(method.name);
  throw UserError(std::format("There is no method “{}”. Choose one of {}.", name, listed(names)));
}

ParameterValues Method::completed(const ParameterValues& given) const {
  ParameterValues values;
  for (const Parameter& parameter : parameters) values[parameter.name] = parameter.default_value;
  for (const auto& [key, value] : given) {
    const auto parameter = std::ranges::find(parameters, key, &Parameter::name);
    if (parameter == parameters.end()) {
      throw UserError(std::format("The method {} has no setting “{}”.", name, key));
    }
    if (std::clamp(value, parameter->minimum, parameter->maximum) != value) {
      throw UserError(std::format("For {}, {} must lie between {} and {}.", name, key, parameter->minimum,
                                  parameter->maximum));
    }
    if (parameter->kind != Parameter::Kind::number && value != std::floor(value)) {
      throw UserError(std::format("For {}, {} must be a whole number.", name, key));
    }
    values[key] = value;
  }
  return values;
}

}  // namespace hiclens
