#include "study/tracks/insulation_table.hpp"

#include <cmath>
#include <format>

#include "base/files.hpp"
#include "io/text/table_writer.hpp"
#include "study/tracks/boundary_null.hpp"

namespace hiclens {
namespace {

std::string table_rows(const TracedMap& subject, const InsulationTrack& track, BinRange wanted) {
  const Bins& bins = subject.values->bins();
  const BinRange whole = bins.of(track.chromosome);
  const std::string name = table_field(bins.genome()[track.chromosome].name);
  const Insulation& insulation = track.insulation;
  std::string text;
  for (Bin bin = wanted.begin; bin < wanted.end; ++bin) {
    const Bin at = bin - whole.begin;
    const Region region = bins.region_of(bin);
    const bool bad = subject.is_masked() && subject.usable[bin] == 0;
    const bool boundary = std::ranges::binary_search(track.boundaries, LocalBin{at}, {}, &Boundary::bin);
    std::format_to(std::back_inserter(text), "{0}\t{1}\t{2}\t{0}\t{3}\t{4}\t{5:.1f}\t{6}\t{7}\t{8}\n", name,
                   region.start, region.end, bad ? "True" : "False", table_number(insulation.score[at]),
                   insulation.valid_pixels[at], table_number(insulation.strength[at]),
                   boundary ? "True" : "False", track.raw_contacts[at]);
  }
  return text;
}

}  // namespace

std::size_t write_insulation(const std::filesystem::path& file, const TracedMap& subject, Bp window,
                             const std::string& region, const BoundaryRule& rule, const Job& job) {
  const Bins& bins = subject.values->bins();
  const BinCount window_bins = insulation_window(subject, window);
  const BinRange wanted = MapChoice{.region = region}.bins_of(bins);
  OutputFile output(file);
  output.write(
      std::format("chrom\tstart\tend\tregion\tis_bad_bin\tlog2_insulation_score_{0}\tn_valid_pixels_{0}"
                  "\tboundary_strength_{0}\t"
                  "is_boundary_{0}\traw_contacts_{0}\n",
                  window));
  const int first = bins.chromosome_of(wanted.begin);
  std::vector<InsulationTrack> tracks(bins.chromosome_of(wanted.end - 1) - first + 1);
  // The nulls come first, so that other threads score the chromosomes while their method starts up.
  job.part(0, 0.8).for_each(1 + tracks.size(), [&](std::size_t unit) {
    if (unit > 0) {
      tracks[unit - 1] = measure_track(subject, first + static_cast<int>(unit) - 1, window_bins, job.quiet());
    } else if (!rule.least_strength) {
      for (int at = 0; at < std::ssize(tracks); ++at)
        std::ignore = boundary_null(subject, first + at, window_bins, rule.seed, job.quiet());
    }
  });
  std::size_t boundaries = 0;
  job.part(0.8, 1).pipeline(
      tracks.size(),
      [&](std::size_t at) {
        InsulationTrack& track = tracks[at];
        track.boundaries = call_boundaries(subject, track, rule, job.quiet());
        const BinRange whole = bins.of(track.chromosome);
        std::erase_if(track.boundaries,
                      [&](const Boundary& found) { return !wanted.contains(whole.begin + found.bin.index); });
        return std::pair(table_rows(subject, track, wanted.within(whole)), track.boundaries.size());
      },
      [&](const std::pair<std::string, std::size_t>& rows) {
        output.write(rows.first);
        boundaries += rows.second;
      });
  output.commit();
  return boundaries;
}

}  // namespace hiclens
