#include "maps/track_feeds.hpp"

#include <bit>

namespace hiclens::ui {
namespace {

constexpr std::size_t most_features_drawn = 400;
constexpr std::size_t most_pairs_drawn = 1500;

std::vector<Feature> joined(const std::vector<Feature>& features, Bp step) {
  std::vector<Feature> runs;
  for (const Feature& feature : features) {
    if (runs.empty() || feature.span.start > runs.back().span.end + step) runs.push_back({feature.span});
    runs.back().span.end = std::max(runs.back().span.end, feature.span.end);
  }
  return runs;
}

AnnotationSlice slice_of(const Annotation& annotation, const std::string& chromosome, Span span, Bp step,
                         const Job& job) {
  AnnotationSlice slice{annotation.kind(), annotation.has(chromosome), span,
                        annotation.features(chromosome, span), step};
  if (slice.kind == Annotation::Kind::signal) {
    slice.values = annotation.binned(chromosome, span.start, step, ((span.end - span.start) / step) + 1, job);
  } else if (slice.features.size() >
             (slice.kind == Annotation::Kind::pairs ? most_pairs_drawn : most_features_drawn)) {
    slice.features = joined(slice.features, step);
  }
  return slice;
}

}  // namespace

void TrackFeed::follow(const MapSpec& source) {
  const ViewState& view = workspace().view;
  const TrackRequest next{.source = source,
                          .kind = kind_,
                          .chromosome = view.columns().chromosome,
                          .window = view.settings().insulation_bins,
                          .gc_file = view.settings().gc_file};
  if (next == wanted_ && genome_ == view.subject()->info.genome) return;
  wanted_ = next;
  genome_ = view.subject()->info.genome;
  track_.reset();
  stop();
  if (source.subject) compute(kind_ != TrackKind::insulation);
}

void TrackFeed::compute(bool with_boundaries) {
  start(
      Priority::track, track_ ? "Testing boundaries" : "Computing",
      [request = wanted_, with_boundaries, genome = genome_](MapStore& store, const Job& job) {
        TrackRequest own = request;
        own.chromosome = chromosome_in(own.source.subject->info, *genome, request.chromosome);
        own.with_boundaries = with_boundaries;
        return compute_track(store, own, job);
      },
      [this, with_boundaries](std::shared_ptr<const Track> track) {
        track_ = std::move(track);
        if (!with_boundaries) compute(true);
      });
}

void AnnotationFeed::follow(int pixels) {
  const Locus& locus = workspace().view.locus();
  if (chromosome_ != locus.chromosome) {
    chromosome_ = locus.chromosome;
    slice_.reset();
    ordered_step_ = 0;
    stop();
  }
  wanted_ = {locus.left, locus.left + locus.span};
  // Powers of two, so that a signal's steps stay where they are while panning.
  wanted_step_ = static_cast<Bp>(
      std::bit_floor(static_cast<std::uint64_t>(std::max<Bp>(locus.span / std::max(pixels, 1), 1))));
  if (!is_busy() && !has_failed()) fetch();
}

void AnnotationFeed::fetch() {
  if (ordered_step_ == wanted_step_ && ordered_.start <= wanted_.start && ordered_.end >= wanted_.end) return;
  const Bp margin = (wanted_.end - wanted_.start) / 4;
  ordered_step_ = wanted_step_;
  ordered_ = {std::max<Bp>(wanted_.start - margin, 0) / ordered_step_ * ordered_step_, wanted_.end + margin};
  start(
      Priority::view, "Reading",
      [file = file_, chromosome = chromosome_, span = ordered_, step = ordered_step_](MapStore& store,
                                                                                      const Job& job) {
        return std::make_shared<const AnnotationSlice>(
            slice_of(*store.annotation(file, job), chromosome, span, step, job));
      },
      [this](std::shared_ptr<const AnnotationSlice> slice) {
        slice_ = std::move(slice);
        fetch();
      });
}

}  // namespace hiclens::ui
