#include "contacts/triangles.hpp"

#include <cmath>
#include <ranges>

namespace hiclens {

Folding fold_to_upper(Pixels& pixels, bool may_be_mirrored) {
  Pixels lower;
  for (const Pixel& pixel : pixels) {
    if (pixel.distance() < 0) lower.push_back({pixel.column, pixel.row, pixel.value});
  }
  std::erase_if(pixels, [](const Pixel& pixel) { return pixel.distance() < 0; });
  sort_and_merge(pixels);
  if (lower.empty()) return {};
  sort_and_merge(lower);

  // Balanced values are printed with few digits, and the two halves may round differently.
  const auto same = [](const Pixel& a, const Pixel& b) {
    return a.key() == b.key() && std::abs(a.value - b.value) <= 1e-5 * std::abs(a.value);
  };
  Folding folding;
  auto upper = pixels | std::views::filter([](const Pixel& pixel) { return pixel.distance() > 0; });
  if (may_be_mirrored && std::ranges::equal(upper, lower, same)) {
    for (const Pixel& pixel : lower) folding.mirrored += pixel.value;
    return folding;
  }
  folding.two_sided = !upper.empty();
  const std::size_t listed = pixels.size() + lower.size();
  pixels.insert(pixels.end(), lower.begin(), lower.end());
  sort_and_merge(pixels);
  folding.overlapping = pixels.size() < listed;
  return folding;
}

}  // namespace hiclens
