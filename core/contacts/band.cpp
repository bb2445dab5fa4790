#include "contacts/band.hpp"

namespace hiclens {

Band read_band(const ContactMap& map, BinRange chromosome, BinRange rows, BinRange distances,
               const Job& job) {
  Band band(rows, distances);
  const BinRange upper_rows = rows.widened(std::max(-distances.begin, 0), 0).within(chromosome);
  const BinRange columns = upper_rows.widened(0, std::max(distances.end, 0)).within(chromosome);
  for (const Pixel& pixel : map.fetch(upper_rows, columns, job)) {
    const Bin distance = pixel.distance();
    if (distance == 0) continue;
    const auto value = static_cast<float>(pixel.value);
    if (rows.contains(pixel.row) && distances.contains(distance)) band.at(pixel.row, distance) = value;
    if (rows.contains(pixel.column) && distances.contains(-distance))
      band.at(pixel.column, -distance) = value;
  }
  return band;
}

}  // namespace hiclens
