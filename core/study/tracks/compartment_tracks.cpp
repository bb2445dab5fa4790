#include "study/tracks/compartment_tracks.hpp"

#include <cmath>
#include <format>

#include "analysis/compartments.hpp"
#include "base/files.hpp"
#include "contacts/derived_maps.hpp"
#include "genome/assembly_annotation.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

/// Cis contacts in a bin.
constexpr double least_for_eigenvector = 150;
constexpr double least_for_ab_score = 10;

/// Whether a map has compartments is judged with the longest chromosome in about this many bins.
constexpr Bp judged_bins = 250;
/// Shares of the cis pixels that have a contact. A single cell fills up to a quarter, since most of its loci
/// lie apart; pools of eight or more shallow cells fill a third. In a deep map, ratios need no taming.
constexpr double least_filling = 0.3;
constexpr double deep_filling = 0.9;
/// Between those two, the eigenvector may still be that of one cell's fold. Compartments follow the guide by
/// at least this Spearman correlation, on average over the chromosomes.
constexpr double least_agreement = 0.4;

bool has_values(std::span<const double> track) { return !std::isnan(mean_of(track)); }

Bp offered_from(const SourceInfo& source, Bp least) {
  const std::vector<Bp> offered = viewing_resolutions(source);
  const auto fitting = std::ranges::lower_bound(offered, least);
  return fitting != offered.end() ? *fitting : ((least / offered.front()) + 1) * offered.front();
}

std::vector<double> with_a_positive(std::vector<double> eigenvector, const ContactMap& raw, int chromosome,
                                    std::span<const double> guide, const Job& job) {
  double agreement = spearman(eigenvector, guide);
  if (std::isnan(agreement))
    agreement = spearman(eigenvector, near_contact_ratio(raw, raw.bins().of(chromosome), job));
  if (agreement < 0) std::ranges::transform(eigenvector, eigenvector.begin(), std::negate());
  return eigenvector;
}

bool judge_compartments(MapStore& store, const SubjectPtr& subject, const CompartmentGuide& guide,
                        const Job& job) {
  const Genome& genome = *subject->info.genome;
  const Bp resolution = offered_from(subject->info, genome.longest() / judged_bins);
  const auto map = store.panel({subject, resolution}, job);
  Filling all;
  for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
    const Filling own = filling_of(*map->raw, map->raw->bins().of(chromosome), job);
    all.filled += own.filled;
    all.pixels += own.pixels;
  }
  if (all.share() < least_filling) return false;
  if (all.share() >= deep_filling || guide.file.empty()) return true;
  std::vector<double> agreements(genome.size());
  for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
    const std::vector<double> values = guide.by_bin(store, genome[chromosome], resolution, job);
    // Unguided, or chance would agree too.
    agreements[chromosome] = std::abs(spearman(robust_eigenvector(*map, chromosome, {}, job), values));
  }
  return !has_values(agreements) || mean_of(agreements) >= least_agreement;
}

bool has_compartments(MapStore& store, const SubjectPtr& subject, const CompartmentGuide& guide,
                      const Job& job) {
  const auto judge = [&] {
    return std::make_shared<Small<bool>>(judge_compartments(store, subject, guide, job));
  };
  return store.has_compartments().get({subject->id, file_stamp(guide.file)}, job, judge)->value;
}

/// The map that a track of compartments is taken from, and what to say about it.
struct Basis {
  MapSpec source;
  std::vector<double> guide;
  std::vector<std::string> notes;
};

Basis basis_of(MapStore& store, const TrackRequest& request, TrackKind kind, const CompartmentGuide& guide,
               const Job& job) {
  Basis basis{request.source.with(Correction::none)};
  MapSpec& source = basis.source;
  source.resolution = compartment_resolution(source, kind);
  // A stored prediction does not span a chromosome, and no analysis mixes the two sides of its edge.
  if (source.is<StoredPrediction>()) source.values = RawCounts();
  if (auto* enhanced = std::get_if<EnhancedValues>(&source.values)) {
    enhanced->recipe.max_distance = 0;
    enhanced->recipe.region.clear();
  }
  const Chromosome& chromosome = (*source.subject->info.genome)[request.chromosome];
  basis.guide = guide.by_bin(store, chromosome, source.resolution, job);
  if (source.resolution != request.source.resolution)
    basis.notes.push_back("at " + format_bp(source.resolution));
  if (request.source.is<StoredPrediction>()) basis.notes.emplace_back("from raw counts");
  if (!guide.file.empty() && !has_values(basis.guide))
    basis.notes.push_back(std::format("{} lacks {}", guide.name, chromosome.name));
  return basis;
}

std::string remedy_for_no_guide(const Genome& genome) {
  const std::string assembly = annotation_of(genome).assembly;
  return assembly.empty()
             ? "Give a GC track."
             : std::format("Download the genes of {} in the Display pane, or give a GC track.", assembly);
}

}  // namespace

std::vector<double> CompartmentGuide::by_bin(MapStore& store, const Chromosome& chromosome, Bp resolution,
                                             const Job& job) const {
  const std::size_t bins = (chromosome.length + resolution - 1) / resolution;
  if (file.empty()) return std::vector(bins, missing);
  return gc_track(store, file, job.quiet())->binned(chromosome.name, 0, resolution, bins, job.quiet());
}

CompartmentGuide compartment_guide(const Genome& genome, const std::filesystem::path& gc_file) {
  if (!gc_file.empty()) return {gc_file, gc_file.filename().string()};
  const AssemblyAnnotation annotation = annotation_of(genome);
  if (!annotation.cpg.empty()) return {annotation.cpg, "CpG density"};
  if (!annotation.gene_density.empty()) return {annotation.gene_density, "gene density"};
  return {};
}

AnnotationPtr gc_track(MapStore& store, const std::filesystem::path& file, const Job& job) {
  AnnotationPtr gc = store.annotation(file, job);
  if (gc->kind() != Annotation::Kind::signal)
    refuse_file(
        file, "it holds no values",
        "Give a FASTA or bigWig file, or a bedGraph: chromosome, start, end and value, and no other column");
  return gc;
}

Bp compartment_resolution(const MapSpec& source, TrackKind kind) {
  const Subject& subject = *source.subject;
  const Bp longest = subject.info.genome->longest();
  const bool is_eigenvector = kind == TrackKind::eigenvector;
  const double by_depth = (is_eigenvector ? least_for_eigenvector : least_for_ab_score) *
                          static_cast<double>(subject.summary.covered_length) /
                          std::max(subject.summary.cis, 1.0);
  const Bp coarsest = longest / (is_eigenvector ? judged_bins : 50);
  Bp least = std::max({source.resolution, (longest / most_compartment_bins) + 1,
                       std::min(static_cast<Bp>(by_depth), coarsest)});
  if (source.is<EnhancedValues>())
    least = std::max(least, std::min(whole_chromosomes_from, (longest / default_reach) + 1));
  return least == source.resolution ? least : offered_from(subject.info, least);
}

std::vector<double> robust_eigenvector(const TracedMap& subject, int chromosome,
                                       std::span<const double> guide, const Job& job) {
  const Bins& bins = subject.values->bins();
  const BinRange own = bins.of(chromosome);
  const MapPtr part = extracted(*subject.values, std::array{own}, job.quiet());
  const MapPtr even =
      weighted(part, subject.visibility->weights_at_all_distances(*subject.values, chromosome, job.quiet()));
  return with_a_positive(compartment_eigenvector(*even, even->bins().all(), Enrichment::roots, guide, job),
                         *subject.raw, chromosome, guide, job.quiet());
}

Track eigenvector_track(MapStore& store, const TrackRequest& request, const Job& job) {
  const Genome& genome = *request.source.subject->info.genome;
  const CompartmentGuide guide = compartment_guide(genome, request.gc_file);
  if (!has_compartments(store, request.source.subject, guide, job.quiet())) {
    if (guide.file.empty()) {
      throw UserError("Too few contacts for an eigenvector, and the A/B score needs CpG or genes. " +
                      remedy_for_no_guide(genome));
    }
    return ab_score_track(store, request, job);
  }

  Basis basis = basis_of(store, request, TrackKind::eigenvector, guide, job);
  if (!has_values(basis.guide)) basis.notes.emplace_back("A told from B by contacts alone");
  const auto map = store.panel(basis.source, job.quiet());
  const BinRange bins = map->raw->bins().of(request.chromosome);
  const MapSpec balanced = basis.source.with(Correction::balancing);
  Track track{
      .kind = TrackKind::eigenvector, .resolution = basis.source.resolution, .note = listed(basis.notes)};
  const auto is_filled = [&](int chromosome) {
    return filling_of(*map->raw, map->raw->bins().of(chromosome), job.quiet()).share() >= deep_filling;
  };
  // A deep map's Y is sparse, but is treated like the rest.
  if ((is_filled(request.chromosome) || is_filled(request.source.subject->summary.busy_place.chromosome)) &&
      store.can_balance(balanced, job.part(0, 0.8))) {
    const MapPtr values = store.panel(balanced, job.quiet())->values;
    track.values = with_a_positive(
        compartment_eigenvector(*values, bins, Enrichment::ratio, basis.guide, job.part(0.8, 1)), *map->raw,
        request.chromosome, basis.guide, job.quiet());
  } else {
    track.values = robust_eigenvector(*map, request.chromosome, basis.guide, job);
  }
  return track;
}

Track ab_score_track(MapStore& store, const TrackRequest& request, const Job& job) {
  const Genome& genome = *request.source.subject->info.genome;
  const CompartmentGuide guide = compartment_guide(genome, request.gc_file);
  if (guide.file.empty()) throw UserError("The A/B score needs CpG or genes. " + remedy_for_no_guide(genome));
  const Basis basis = basis_of(store, request, TrackKind::ab_score, guide, job);
  const MapPtr map = store.panel(basis.source, job.quiet())->values;
  return {.kind = TrackKind::ab_score,
          .resolution = basis.source.resolution,
          .values = ab_score(*map, map->bins().of(request.chromosome), basis.guide, job),
          .note = listed(basis.notes),
          .lacks_guide = !has_values(basis.guide)};
}

}  // namespace hiclens
