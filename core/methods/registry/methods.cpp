// The list of methods.

#include <array>

#include "methods/impute/completion.hpp"
#include "methods/impute/magic.hpp"
#include "methods/impute/mixture.hpp"
#include "methods/impute/pooled.hpp"
#include "methods/impute/scimpute.hpp"
#include "methods/neural/lens.hpp"
#include "methods/neural/tile_method.hpp"
#include "methods/smoothing/gaussian.hpp"
#include "methods/smoothing/mean_filter.hpp"
#include "methods/smoothing/walks.hpp"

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

}  // namespace hiclens
