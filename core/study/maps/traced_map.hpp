#pragma once

#include "analysis/insulation.hpp"
#include "analysis/visibility.hpp"
#include "study/maps/enhancer.hpp"

namespace hiclens {

/// What a map's values have been divided by.
enum class Correction : std::uint8_t {
  none,
  /// Each bin's visibility.
  visibility,
  /// The file's own weights, or else those of ICE.
  balancing
};

/// The dips of a map without domains, which a real map's must stand out from.
struct BoundaryNull {
  std::vector<Dip> dips;
  /// The bins in which a dip could lie.
  double bins = 0;

  [[nodiscard]] std::size_t bytes() const { return 64 + (dips.size() * sizeof(Dip)); }
};

/// A map, and how it came from raw counts.
struct TracedMap {
  /// By the chromosomes' class of depth, the window, the correction and the seed.
  using Nulls = Cache<std::tuple<long, Bin, Correction, std::uint64_t>, BoundaryNull>;

  MapPtr values;
  MapPtr raw;
  /// 0 in gaps and, once it is corrected, for bins without a weight.
  std::vector<std::uint8_t> usable;
  VisibilityPtr visibility;
  /// The weights that its file holds for these values, if they are those of `visibility`.
  std::vector<double> stored_visibility;
  Correction correction = Correction::none;
  /// Null if `values` come from the raw counts alone.
  std::shared_ptr<const Enhancer> enhancer;
  /// The uncorrected values, if they are computed as they are read.
  std::shared_ptr<const EnhancedMap> enhanced;
  /// The raw counts at the resolution at which they were enhanced, if that is a finer one.
  MapPtr fine_raw;
  /// How far from the diagonal values are predicted, in its own bins.
  BinCount reach = 0;
  std::shared_ptr<Nulls> nulls = std::make_shared<Nulls>(1 << 20);

  /// Uncorrected raw counts are scored over all bins, as cooltools does without weights.
  [[nodiscard]] bool is_masked() const { return correction != Correction::none || enhancer; }
  [[nodiscard]] std::size_t bytes() const {
    return values->bytes() + usable.size() + (visibility ? visibility->bytes() : 0) +
           (stored_visibility.size() * sizeof(double));
  }
};

[[nodiscard]] TracedMap traced_raw(const MapPtr& raw, const Job& job);
/// The same, for the raw counts of `source`.
[[nodiscard]] TracedMap traced_raw(const ContactSource& source, const MapPtr& raw, const Job& job);
/// A source as it is stored: raw counts, or a prediction with the method that made it.
/// `model_file` is needed only if that method used a model other than the shipped one.
[[nodiscard]] TracedMap traced_stored(const ContactSource& source, Bp resolution,
                                      const std::filesystem::path& model_file, Hardware hardware,
                                      const Job& job);
[[nodiscard]] TracedMap traced_enhanced(const std::shared_ptr<const EnhancedMap>& map,
                                        std::shared_ptr<const Enhancer> enhancer);

/// An uncorrected map with its bins' visibility divided out.
[[nodiscard]] TracedMap corrected(TracedMap plain);
/// An uncorrected map times these weights.
[[nodiscard]] TracedMap balanced(TracedMap plain, std::vector<double> weights);

}  // namespace hiclens
