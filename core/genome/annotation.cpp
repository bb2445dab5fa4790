#include "genome/annotation.hpp"

#include <algorithm>
#include <cmath>

namespace hiclens {
namespace {

std::vector<Span> merged(std::vector<Span> spans) {
  std::ranges::sort(spans, {}, &Span::start);
  std::vector<Span> runs;
  for (const Span span : spans) {
    if (runs.empty() || span.start > runs.back().end) runs.push_back(span);
    runs.back().end = std::max(runs.back().end, span.end);
  }
  return runs;
}

}  // namespace

std::vector<Feature> genes_of(std::vector<Feature> transcripts) {
  std::vector<Feature> genes;
  std::ranges::sort(transcripts, {}, [](const Feature& transcript) { return transcript.span.start; });
  for (auto next = transcripts.begin(); next != transcripts.end();) {
    Feature gene = *next;
    for (++next; next != transcripts.end() && next->span.start < gene.span.end; ++next) {
      gene.span.end = std::max(gene.span.end, next->span.end);
      gene.parts.insert(gene.parts.end(), next->parts.begin(), next->parts.end());
    }
    gene.parts = merged(std::move(gene.parts));
    genes.push_back(std::move(gene));
  }
  return genes;
}

std::vector<double> Annotation::binned(const std::string& chromosome, Bp start, Bp step, std::size_t count,
                                       const Job& job) const {
  std::vector<double> sums(count);
  std::vector<double> covered(count);
  // A piece that lies across two steps counts evenly for both, which is only about right.
  constexpr Bp pieces_in_step = 16;
  const Bp end = start + (step * static_cast<Bp>(count));
  const auto add = [&](const SignalPiece& piece, double share) {
    if (!std::isfinite(piece.value)) return;
    const Bp last = std::min<Bp>(piece.end, end);
    for (Bp from = std::max<Bp>(piece.start, start); from < last;) {
      const Bp bin = (from - start) / step;
      const Bp to = std::min(last, start + ((bin + 1) * step));
      sums[bin] += share * piece.value * static_cast<double>(to - from);
      covered[bin] += share * static_cast<double>(to - from);
      from = to;
    }
  };
  visit_signal(chromosome, {start, end}, step / pieces_in_step, add, job);
  std::ranges::transform(sums, covered, sums.begin(), std::divides());
  return sums;
}

}  // namespace hiclens
