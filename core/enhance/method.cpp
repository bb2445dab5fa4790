#include "enhance/method.hpp"

#include <array>
#include <cmath>
#include <format>

#include "enhance/impute/completion.hpp"
#include "enhance/impute/magic.hpp"
#include "enhance/impute/mixture.hpp"
#include "enhance/impute/pooled.hpp"
#include "enhance/impute/scimpute.hpp"
#include "enhance/neural/lens.hpp"
#include "enhance/neural/tile_method.hpp"
#include "enhance/smoothing/gaussian.hpp"
#include "enhance/smoothing/mean_filter.hpp"
#include "enhance/smoothing/walks.hpp"

namespace hiclens {

std::span<const Method> methods() {
  static const std::array registry{
      lens_method(),
      pooled_method(),
      gaussian_method(),
      mixture_method(),
      tile_method(Net::schicedrn),
      tile_method(Net::deephic),
      tile_method(Net::hicsr),
      tile_method(Net::hicplus),
      tile_method(Net::loopenhance),
      mcimpute_method(),
      scimpute_method(),
      magic_method(),
      scrmd_method(),
      scrabble_method(),
      mean_method(),
      schicluster_method(),
      hicrep_method(),
      genomedisco_method(),
  };
  return registry;
}

const Method& find_method(const std::string& name) {
  std::vector<std::string> names;
  for (const Method& method : methods()) {
    if (method.name == lower_case(name)) return method;
    names.push_back(method.name);
  }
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
