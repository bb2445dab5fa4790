// ViewState's locus: keeping it inside the genome, moving it, and its history.

#include "model/view_state.hpp"

namespace hiclens::ui {
namespace {

constexpr Bp fewest_bins_in_view = 8;
constexpr Bp opening_bins = 250;
constexpr qint64 gesture_pause_ms = 600;
constexpr std::size_t most_steps = 200;

Region clipped(const Genome& genome, const std::string& chromosome, Bp start, Bp span) {
  const int index = genome.find(chromosome).value_or(0);
  return {index, start, std::min(start + span, genome[index].length)};
}

}  // namespace

void ViewState::fit_locus() {
  Locus& view = settings_.locus;
  const std::vector<Bp> offered = viewing_resolutions(subject_->info);
  if (!genome().find(view.chromosome) || view.span <= 0) {
    const Region& busy = subject_->summary.busy_place;
    // In a group the place is a member's, whose chromosomes may be numbered otherwise.
    view.chromosome = view.row_chromosome = genome()[std::min(busy.chromosome, genome().size() - 1)].name;
    view.span = opening_bins * std::max<Bp>(subject_->info.resolutions.empty() ? 40'000 : offered.front(),
                                            resolution_for_view(offered, 1'000'000, subject_->summary));
    view.left = view.top = (busy.start + busy.end - view.span) / 2 / (view.span / 10) * (view.span / 10);
  }
  const Chromosome& across = genome()[genome().find(view.chromosome).value_or(0)];
  const auto row = genome().find(view.row_chromosome);
  const Chromosome& down = row ? genome()[*row] : across;
  view.chromosome = across.name;
  view.row_chromosome = down.name;
  view.span = std::min(std::max(view.span, fewest_bins_in_view * offered.front()),
                       std::max(across.length, down.length));
  view.left = std::clamp<Bp>(view.left, 0, std::max<Bp>(across.length - view.span, 0));
  view.top =
      is_triangle() ? view.left : std::clamp<Bp>(view.top, 0, std::max<Bp>(down.length - view.span, 0));
}

Region ViewState::columns() const {
  return clipped(genome(), locus().chromosome, locus().left, locus().span);
}
Region ViewState::rows() const {
  return clipped(genome(), locus().row_chromosome, locus().top, locus().span);
}

ViewState::Extent ViewState::extent() const {
  if (locus().whole_genome)
    return {0, 0, static_cast<double>(Bins(subject_->info.genome, resolution_).size() * resolution_)};
  return {static_cast<double>(locus().left), static_cast<double>(locus().top),
          static_cast<double>(locus().span)};
}

std::pair<int, Bp> ViewState::place_at(double coordinate, bool down) const {
  const auto position = static_cast<Bp>(std::max(coordinate, 0.0));
  if (!locus().whole_genome) return {(down ? rows() : columns()).chromosome, position};
  const Bins bins(subject_->info.genome, resolution_);
  const Region bin = bins.region_of(std::min(static_cast<Bin>(position / resolution_), bins.size() - 1));
  return {bin.chromosome, bin.start};
}

std::string ViewState::locus_text() const {
  if (locus().whole_genome) return "all";
  const std::string across = format_region(genome(), columns());
  return rows() == columns() ? across : across + " × " + format_region(genome(), rows());
}

void ViewState::move_to(const Locus& locus, Step step) {
  const Locus from = settings_.locus;
  const bool continues =
      step == Step::gesture && since_gesture_.isValid() && !since_gesture_.hasExpired(gesture_pause_ms);
  settings_.locus = locus;
  fit_locus();
  if (settings_.locus == from) return;
  since_gesture_.invalidate();
  if (step == Step::gesture) since_gesture_.start();
  if (!continues) before_.push_back(from);
  if (before_.size() > most_steps) before_.erase(before_.begin());
  after_.clear();
  change([](ProjectView&) {});
}

void ViewState::walk(std::vector<Locus>& from, std::vector<Locus>& to) {
  if (from.empty()) return;
  since_gesture_.invalidate();
  change([&](ProjectView& view) {
    to.push_back(std::exchange(view.locus, from.back()));
    from.pop_back();
  });
}

void ViewState::go_to(const Region& columns, const Region& rows) {
  move_to({genome()[columns.chromosome].name, genome()[rows.chromosome].name, columns.start, rows.start,
           std::max(columns.end - columns.start, rows.end - rows.start)});
}

void ViewState::show_whole_genome() {
  Locus all = locus();
  all.whole_genome = true;
  move_to(all);
}

void ViewState::zoom(double factor, double x, double y, Step step) {
  if (locus().whole_genome) {
    if (factor < 1) go_to(genome().whole(place_at(x, false).first), genome().whole(place_at(y, true).first));
    return;
  }
  const bool sees_all =
      columns() == genome().whole(columns().chromosome) && rows() == genome().whole(rows().chromosome);
  if (factor > 1 && sees_all && genome().size() > 1) {
    // A wheel that is still spinning stops at the chromosome.
    if (since_gesture_.isValid() && !since_gesture_.hasExpired(gesture_pause_ms / 2)) {
      since_gesture_.start();
    } else {
      show_whole_genome();
    }
    return;
  }
  const Extent now = extent();
  const double scale = std::max(
      factor, std::min(1.0, static_cast<double>(fewest_bins_in_view * resolutions_.front()) / now.span));
  Locus next = locus();
  next.left = std::llround(x - ((x - now.left) * scale));
  next.top = std::llround(y - ((y - now.top) * scale));
  next.span = std::llround(now.span * scale);
  move_to(next, step);
}

void ViewState::zoom(double factor) {
  if (locus().whole_genome && factor < 1) {
    go_to(genome().whole(columns().chromosome));
    return;
  }
  const Extent now = extent();
  zoom(factor, now.left + (now.span / 2), now.top + (now.span / 2));
}

void ViewState::pan(double right, double down) {
  if (locus().whole_genome) return;
  Locus next = locus();
  next.left += std::llround(right * static_cast<double>(next.span));
  next.top += std::llround(down * static_cast<double>(next.span));
  move_to(next, Step::gesture);
}

}  // namespace hiclens::ui
