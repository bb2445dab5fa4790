#pragma once

#include <vector>

namespace hiclens {

/// One chromosome's totals by distance. The main diagonal is left at 0.
struct Diagonals {
  std::vector<double> contacts;
  std::vector<double> pixels;
};

/// Each chromosome's mean count by distance, positive at all of `distances`. A power law is
/// refined by the whole cell and then by the chromosome, each as far as its contacts allow. A
/// chromosome without usable pixels gets an empty curve.
[[nodiscard]] std::vector<std::vector<float>> smooth_decay(const std::vector<Diagonals>& chromosomes,
                                                           std::size_t distances);

}  // namespace hiclens
