#pragma once

#include "contacts/source.hpp"
#include "enhance/enhanced_map.hpp"
#include "enhance/recipe.hpp"

namespace hiclens {

[[nodiscard]] std::filesystem::path shipped_model(const Method& method);

/// A recipe made ready. The window, exports and boundary calls all enhance through this.
class Enhancer {
 public:
  /// Checks the recipe and reads its model; that is quick.
  Enhancer(const Recipe& recipe, Hardware hardware);

  /// Prepares the method on first use, which for a neural one loads LibTorch.
  [[nodiscard]] FitPtr fit(const Job& job) const;

  /// `raw` holds the counts of `source`, which is named if the method cannot take them.
  [[nodiscard]] std::shared_ptr<const EnhancedMap> enhance(const MapPtr& raw, const SourceInfo& source,
                                                           const Job& job, std::size_t cache_bytes = 0) const;

  [[nodiscard]] const Method& method() const { return *method_; }
  [[nodiscard]] Precision precision() const { return settings_.hardware.precision; }
  [[nodiscard]] Prediction prediction(Bp resolution) const;
  [[nodiscard]] static std::size_t bytes() { return 4 << 20; }

 private:
  const Method* method_;
  MethodSettings settings_;
  Bp max_distance_;
  mutable std::mutex mutex_;
  mutable FitPtr fit_;
};

/// Refuses values that are not whole counts. `purpose` completes "… needs raw counts".
[[noreturn]] void refuse_fractions(const SourceInfo& source, std::string_view purpose);

}  // namespace hiclens
