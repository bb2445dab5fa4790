#include "study/tracks/boundary_shares.hpp"

#include <algorithm>
#include <format>

#include "numerics/statistics.hpp"
#include "study/tracks/cell_boundaries.hpp"

namespace hiclens {

std::vector<Track> boundary_shares(MapStore& store, const TrackRequest& request,
                                   const std::vector<int>& chromosomes, const Job& job) {
  const MapSpec& source = request.source;
  const std::vector<SubjectPtr>& members = source.subject->members;
  if (members.empty()) throw UserError("Only a group has a share of cells with a boundary.");
  const Bins bins(source.subject->info.genome, source.resolution);
  const auto enhancer = store.enhancer_of(source, job);

  std::vector<double> with(bins.size());
  std::vector<double> judged(bins.size());
  job.pipeline(
      members.size(),
      [&](std::size_t at) {
        const MapPtr raw = members[at]->entry.load(job.alone())->map(source.resolution, job.alone());
        std::vector calls(bins.size(), Call::too_few_contacts);
        for (const int chromosome : chromosomes) {
          std::ranges::copy(cell_boundaries(raw, members[at]->info, enhancer, bins.genome()[chromosome],
                                            request.window, request.seed, job.alone())
                                .calls,
                            calls.begin() + bins.of(chromosome).begin);
        }
        return calls;
      },
      [&](const std::vector<Call>& calls) {
        for (std::size_t bin = 0; bin < calls.size(); ++bin) {
          with[bin] += calls[bin] == Call::boundary ? 1 : 0;
          judged[bin] += calls[bin] != Call::too_few_contacts ? 1 : 0;
        }
      });
  std::ranges::transform(with, judged, with.begin(), std::divides());

  std::vector<Track> tracks;
  tracks.reserve(chromosomes.size());
  for (const int chromosome : chromosomes) {
    const auto of = [own = bins.of(chromosome)](const std::vector<double>& all) {
      return std::vector(all.begin() + own.begin, all.begin() + own.end);
    };
    tracks.push_back({request.kind, source.resolution, of(with), std::nullopt,
                      std::format("of about {:.0f} cells with enough contacts", median(of(judged)))});
  }
  return tracks;
}

}  // namespace hiclens
