#include "study/tracks/locus_search.hpp"

#include <format>
#include <ranges>

#include "genome/assembly_annotation.hpp"

namespace hiclens {
namespace {

constexpr Bp usual_margin = 1'000'000;
constexpr std::size_t most_places_named = 3;

/// The name as `track` has it at that place.
std::string spelling_in(const Annotation& track, const Genome& genome, const Region& place,
                        const std::string& name) {
  for (const Feature& feature : track.features(genome[place.chromosome].name, {place.start, place.end})) {
    if (lower_case(feature.name) == lower_case(name)) return feature.name;
  }
  return name;
}

}  // namespace

FoundLocus LocusSearch::find(MapStore& store, const std::string& text, const Job& job) const {
  const auto around = [&](const Region& gene) {
    const Bp middle = (gene.start + gene.end) / 2;
    const Bp half = std::max({gene.end - gene.start, usual_margin, least_margin});
    return Region{gene.chromosome, middle - half, middle + half};
  };
  for (const std::filesystem::path& file : text.empty() ? decltype(user_tracks)() : user_tracks) {
    const AnnotationPtr track = store.annotation(file, job);
    const auto place = track->find(text);
    const auto chromosome = place ? genome->find(place->first) : std::nullopt;
    if (!chromosome) continue;
    const Region gene{*chromosome, place->second.start, place->second.end};
    return {around(gene), spelling_in(*track, *genome, gene, text)};
  }

  const std::vector<Region> places = find_gene(*genome, text);
  if (places.empty()) return {parse_region(*genome, text)};
  const AnnotationPtr genes = store.annotation(annotation_of(*genome).genes, job);
  FoundLocus found{around(places.front()), spelling_in(*genes, *genome, places.front(), text)};
  std::vector<std::string> others;
  for (const Region& other : places | std::views::drop(1)) others.push_back(format_region(*genome, other));
  if (!others.empty())
    found.note = std::format("{} also lies at {}.", found.gene, listed(others, most_places_named));
  return found;
}

}  // namespace hiclens
