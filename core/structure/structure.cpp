#include "structure/structure.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/statistics.hpp"

namespace hiclens {

Point centre_of(std::span<const Point> points) {
  Point centre;
  for (float count = 0; const Point point : points) centre = centre + ((point - centre) * (1 / ++count));
  return centre;
}

double radius_of_gyration(std::span<const Point> points) {
  const Point centre = centre_of(points);
  double sum = 0;
  for (const Point point : points) sum += dot(point - centre, point - centre);
  return std::sqrt(sum / static_cast<double>(std::max<std::size_t>(points.size(), 1)));
}

std::string Chain::name() const {
  if (homologue == Homologue::unknown) return chromosome;
  return chromosome + (homologue == Homologue::paternal ? "(pat)" : "(mat)");
}

double Structure::spacing() const {
  std::vector<double> lengths;
  for (std::size_t bead = 0; bead + 1 < size(); ++bead) {
    if (loci[bead].chain == loci[bead + 1].chain) lengths.push_back(distance(points[bead], points[bead + 1]));
  }
  const double typical = median(std::move(lengths));
  return typical > 0 ? typical : 1;
}

std::optional<std::size_t> Structure::bead_at(int chain, Bp position) const {
  const auto after = std::ranges::upper_bound(loci, Locus3d{chain, position});
  if (after == loci.begin() || after[-1].chain != chain || after[-1].start + resolution <= position)
    return std::nullopt;
  return after - loci.begin() - 1;
}

std::vector<int> Structure::chains_of(const std::string& chromosome) const {
  const Genome named("", {{chromosome, 1}});
  std::vector<int> found;
  for (int chain = 0; chain < std::ssize(chains); ++chain) {
    if (named.find(chains[chain].chromosome)) found.push_back(chain);
  }
  return found;
}

Structure Structure::only(const std::function<bool(std::size_t)>& keep) const {
  Structure part{resolution, chains};
  for (std::size_t bead = 0; bead < size(); ++bead) {
    if (!keep(bead)) continue;
    part.loci.push_back(loci[bead]);
    part.points.push_back(points[bead]);
  }
  return part;
}

}  // namespace hiclens
