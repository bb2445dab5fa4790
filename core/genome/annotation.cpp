#include "genome/annotation.hpp"

#include <algorithm>
#include <cmath>

namespace hiclens {

std::vector<double> Annotation::binned(const std::string& chromosome, Bp start, Bp step, std::size_t count,
                                       const Job& job) const {
  std::vector<double> sums(count);
  std::vector<double> covered(count);
  const Bp end = start + (step * static_cast<Bp>(count));
  const auto add = [&](const SignalPiece& piece) {
    if (!std::isfinite(piece.value)) return;
    const Bp last = std::min<Bp>(piece.end, end);
    for (Bp from = std::max<Bp>(piece.start, start); from < last;) {
      const Bp bin = (from - start) / step;
      const Bp to = std::min(last, start + ((bin + 1) * step));
      sums[bin] += piece.value * static_cast<double>(to - from);
      covered[bin] += static_cast<double>(to - from);
      from = to;
    }
  };
  visit_signal(chromosome, {start, end}, step / 4, add, job);
  std::ranges::transform(sums, covered, sums.begin(), std::divides());
  return sums;
}

}  // namespace hiclens
