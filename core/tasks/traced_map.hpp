#pragma once

#include "tasks/enhancer.hpp"

namespace hiclens {

/// A map, and how it came from raw counts.
struct TracedMap {
  MapPtr values;
  MapPtr raw;
  /// 0 in gaps.
  std::vector<std::uint8_t> usable;
  /// Null if `values` are the raw counts.
  std::shared_ptr<const Enhancer> enhancer;
  /// The raw counts at the resolution at which they were enhanced, if that is a finer one.
  MapPtr fine_raw;
  /// How far from the diagonal values are predicted, in its own bins.
  Bin reach = 0;
  bool balanced = false;

  /// Raw counts are scored over all bins, as cooltools does without weights.
  [[nodiscard]] bool is_masked() const { return balanced || enhancer; }
  [[nodiscard]] std::size_t bytes() const { return values->bytes() + usable.size(); }
};

[[nodiscard]] TracedMap traced_raw(const MapPtr& raw, const Job& job);

/// A source as it is stored: raw counts, or a prediction with the method that made it.
/// `model_file` is needed only if that method used a model other than the shipped one.
[[nodiscard]] TracedMap traced_stored(const ContactSource& source, Bp resolution,
                                      const std::filesystem::path& model_file, Hardware hardware,
                                      const Job& job);

[[nodiscard]] TracedMap traced_enhanced(const std::shared_ptr<const EnhancedMap>& map,
                                        std::shared_ptr<const Enhancer> enhancer);

}  // namespace hiclens
