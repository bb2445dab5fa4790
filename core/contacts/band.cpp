#include "contacts/band.hpp"
#include <cmath>
#include "base/compiler.hpp"

namespace hiclens {
namespace {

HICLENS_VECTORISED void add_convolved(const Band& band, std::span<const float> kernel, Bin rows_per_step,
                                      Band& sum) {
  const auto radius = static_cast<Bin>(kernel.size() / 2);
  const BinRange distances = sum.distances();
  const Bin width = distances.size();
  for (Bin row = sum.rows().begin; row < sum.rows().end && width > 0; ++row) {
    float* HICLENS_RESTRICT to = &sum.at(row, distances.begin);
    for (Bin offset = -radius; offset <= radius; ++offset) {
      const float weight = kernel[offset + radius];
      const float* from = &band.at(row + (offset * rows_per_step), distances.begin + offset);
      for (Bin at = 0; at < width; ++at) to[at] += weight * from[at];
    }
  }
}

}  // namespace

Band read_band(const ContactMap& map, BinRange chromosome, BinRange rows, BinRange distances,
               const Job& job) {
  Band band(rows, distances);
  add_to_band(map, chromosome, 1, band, job);
  return band;
}

void add_to_band(const ContactMap& map, BinRange chromosome, float weight, Band& band, const Job& job) {
  const BinRange rows = band.rows();
  const BinRange distances = band.distances();
  const BinRange upper_rows = rows.widened(std::max(-distances.begin, 0), 0).within(chromosome);
  const BinRange columns = upper_rows.widened(0, std::max(distances.end, 0)).within(chromosome);
  for (const Pixel& pixel : map.fetch(upper_rows, columns, job)) {
    const BinCount distance = pixel.distance();
    if (distance == 0) continue;
    const auto value = weight * static_cast<float>(pixel.value);
    if (rows.contains(pixel.row) && distances.contains(distance)) band.at(pixel.row, distance) += value;
    if (rows.contains(pixel.column) && distances.contains(-distance))
      band.at(pixel.column, -distance) += value;
  }
}

std::vector<float> gaussian_kernel(double sigma, Bin radius) {
  std::vector<float> kernel;
  for (Bin offset = -radius; offset <= radius; ++offset)
    kernel.push_back(static_cast<float>(std::exp(-0.5 * std::pow(offset / sigma, 2))));
  return kernel;
}

Band blurred(const Band& band, std::span<const float> kernel, BinRange rows, BinRange distances) {
  const auto radius = static_cast<Bin>(kernel.size() / 2);
  Band along_rows(rows.widened(radius, radius), distances.widened(radius, radius));
  add_convolved(band, kernel, 0, along_rows);
  // The map's columns slant in a band.
  Band both(rows, distances);
  add_convolved(along_rows, kernel, -1, both);
  return both;
}

}  // namespace hiclens
