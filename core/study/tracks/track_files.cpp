#include <cmath>
#include <format>
#include <utility>

#include "base/files.hpp"
#include "io/text/table_writer.hpp"
#include "study/tracks/boundary_shares.hpp"
#include "study/tracks/tracks.hpp"

namespace hiclens {
namespace {

enum class TrackFormat : std::uint8_t { bedgraph, bed, table };

TrackFormat format_of(const std::filesystem::path& file, TrackKind kind) {
  const std::string suffix = lower_case(file.extension().string());
  if (suffix == ".bedgraph" || suffix == ".bg") return TrackFormat::bedgraph;
  if (suffix == ".tsv") return TrackFormat::table;
  if (suffix == ".bed" && calls_boundaries(kind)) return TrackFormat::bed;
  refuse_file(file, "its ending names no format for this track",
              "End it in .bedGraph or .tsv, or for boundaries in .bed");
}

std::string rows_of(const Track& track, const Chromosome& chromosome, Span wanted, TrackFormat format) {
  std::string text;
  const std::string name = table_field(chromosome.name);
  const std::vector<Boundary> boundaries = track.boundaries.value_or(std::vector<Boundary>());
  for (auto bin = static_cast<Bin>(wanted.start / track.resolution); bin * track.resolution < wanted.end;
       ++bin) {
    const double value = track.values[bin];
    const auto boundary = std::ranges::lower_bound(boundaries, LocalBin{bin}, {}, &Boundary::bin);
    const bool is_boundary = boundary != boundaries.end() && boundary->bin.index == bin;
    if ((format == TrackFormat::bedgraph && std::isnan(value)) ||
        (format == TrackFormat::bed && !is_boundary))
      continue;
    text += std::format("{}\t{}\t{}\t", name, bin * track.resolution,
                        std::min((bin + 1) * track.resolution, chromosome.length));
    if (format == TrackFormat::bed) {
      text += std::format("boundary\t{:.6g}\n", boundary->strength);
    } else if (format == TrackFormat::table && track.boundaries) {
      text += std::format("{}\t{}\n", table_number(value),
                          table_number(is_boundary ? boundary->strength : std::nan("")));
    } else {
      text += table_number(value) + '\n';
    }
  }
  return text;
}

}  // namespace

void write_track(const std::filesystem::path& file, MapStore& store, TrackRequest request,
                 const std::string& region, const Job& job) {
  const TrackFormat format = format_of(file, request.kind);
  request.with_boundaries = format != TrackFormat::bedgraph;
  const Genome& genome = *request.source.subject->info.genome;
  std::vector<Region> regions;
  for (int chromosome = 0; region.empty() && chromosome < genome.size(); ++chromosome)
    regions.push_back(genome.whole(chromosome));
  if (!region.empty()) regions.push_back(parse_region(genome, region));

  OutputFile output(file);
  std::vector<Track> shares;
  if (request.kind == TrackKind::boundary_share) {
    std::vector<int> chromosomes;
    std::ranges::transform(regions, std::back_inserter(chromosomes), &Region::chromosome);
    shares = boundary_shares(store, request, chromosomes, job);
  }
  std::set<std::string> notes{""};
  bool started = false;
  job.pipeline(
      regions.size(),
      [&](std::size_t at) {
        TrackRequest own = request;
        own.chromosome = regions[at].chromosome;
        return std::pair(regions[at], shares.empty() ? compute_track(store, own, job.quiet())
                                                     : std::make_shared<const Track>(shares[at]));
      },
      [&](const std::pair<Region, std::shared_ptr<const Track>>& done) {
        const auto& [place, track] = done;
        const bool is_first = !std::exchange(started, true);
        if (is_first && track->kind != request.kind)
          job.notice("There are too few contacts for an eigenvector, so this is the single-cell A/B score.");
        if (is_first && format == TrackFormat::bedgraph && track->kind != request.kind)
          output.write(std::format("track type=bedGraph name={}\n", name_of(track->kind).name));
        if (is_first && format == TrackFormat::table) {
          output.write(std::format("chrom\tstart\tend\t{}{}\n", name_of(track->kind).name,
                                   track->boundaries ? "\tboundary_strength" : ""));
        }
        if (shares.empty() && notes.insert(track->note).second) job.notice("Note: " + track->note + ".");
        output.write(rows_of(*track, genome[place.chromosome], {place.start, place.end}, format));
      });
  output.commit();
}

}  // namespace hiclens
