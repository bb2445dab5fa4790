#include "model/view_state.hpp"

#include "common/qt_text.hpp"

namespace hiclens::ui {
namespace {

constexpr Bp fewest_bins_in_view = 8;
constexpr Bp opening_bins = 250;

}  // namespace

ViewState::ViewState(const Experiment& experiment, MapStore& store, Workers& workers)
    : experiment_(experiment), store_(store), reading_(workers), prefetching_(workers) {
  connect(&experiment, &Experiment::changed, this, [this] { change([](ProjectView&) {}); });
}

void ViewState::change(const std::function<void(ProjectView&)>& edit) {
  edit(settings_);
  follow_subject();
  if (subject_) fit_to_source();
  emit changed();
}

void ViewState::show(const std::string& name, bool is_group) {
  change([&](ProjectView& view) {
    view.subject = name;
    view.is_group = is_group;
  });
}

void ViewState::follow_subject() {
  const SubjectPtr wanted = experiment_.subject(settings_.subject, settings_.is_group);
  if (wanted == wanted_) return;
  wanted_ = wanted;
  subject_.reset();
  reading_.cancel();
  status_.clear();
  if (!wanted) return;
  const auto adopt = [this](const SourceInfo& info) {
    subject_ = wanted_;
    info_ = info;
    resolutions_ = viewing_resolutions(info_);
    status_.clear();
  };
  if (!settings_.is_group) {
    adopt(experiment_.find_cell(settings_.subject)->info);
    return;
  }
  const auto report = [this](const QString& status) {
    status_ = status;
    emit changed();
  };
  status_ = "Reading the group’s cells…";
  reading_.start(
      Priority::view,
      [&store = store_, wanted](const Job& job) { return store.source(*wanted, job)->info(); },
      [this, adopt](const SourceInfo& info) { change([&](ProjectView&) { adopt(info); }); }, report,
      [report](double fraction) {
        report(QString("Reading the group’s cells… %1%").arg(qRound(100 * fraction)));
      });
}

void ViewState::fit_to_source() {
  const Genome& genome = *info_.genome;
  ProjectView& view = settings_;
  const auto kept = genome.find(view.chromosome);
  if (!kept || view.span <= 0) {
    const Region& busy = subject_->summary.busy_place;
    // In a group the place is a member's, whose chromosomes may be numbered otherwise.
    chromosome_ = std::min(busy.chromosome, genome.size() - 1);
    view.span = opening_bins * std::max<Bp>(info_.resolutions.empty() ? 40'000 : resolutions_.front(),
                                            resolution_for_view(resolutions_, 1'000'000, subject_->summary));
    view.left = view.top = (busy.start + busy.end - view.span) / 2 / (view.span / 10) * (view.span / 10);
  } else {
    chromosome_ = *kept;
  }
  const Bp length = genome[chromosome_].length;
  view.chromosome = genome[chromosome_].name;
  view.span = std::min(std::max(view.span, fewest_bins_in_view * resolutions_.front()), length);
  view.left = std::clamp<Bp>(view.left, 0, length - view.span);
  view.top = std::clamp<Bp>(view.top, 0, length - view.span);
  view.insulation_bins = std::clamp(view.insulation_bins, least_insulation_window, default_reach / 2);
}

void ViewState::go_to(const Region& region) {
  change([&](ProjectView& view) {
    view.chromosome = (*info_.genome)[region.chromosome].name;
    view.left = view.top = region.start;
    view.span = region.end - region.start;
  });
}

void ViewState::zoom(double factor, double x, double y) {
  change([&](ProjectView& view) {
    const auto span = static_cast<double>(view.span);
    const double scale =
        std::max(factor, static_cast<double>(fewest_bins_in_view * resolutions_.front()) / span);
    view.left = std::llround(x - ((x - static_cast<double>(view.left)) * scale));
    view.top = std::llround(y - ((y - static_cast<double>(view.top)) * scale));
    view.span = std::llround(span * scale);
  });
}

Bp ViewState::resolution() const {
  const Bp locked = settings_.resolution;
  const auto divides = [locked](Bp stored) { return locked % stored == 0; };
  if (locked > 0 && (info_.resolutions.empty() || std::ranges::any_of(info_.resolutions, divides)))
    return locked;
  return resolution_for_view(resolutions_, settings_.span, subject_->summary);
}

std::vector<PanelSource> ViewState::panels() const {
  using Kind = PanelSource::Kind;
  return {{subject_, resolution(), Kind::raw},
          shows_stored() ? PanelSource{subject_, resolution(), Kind::stored}
                         : PanelSource{subject_, resolution(), Kind::enhanced, settings_.recipe}};
}

void ViewState::prefetch(const std::string& cell) {
  const SubjectPtr next = experiment_.subject(cell, false);
  if (!subject_ || !next) return;
  prefetching_.start(
      Priority::track,
      [&store = store_, next, size = resolution()](const Job& job) { return store.raw(*next, size, job); },
      [](const MapPtr&) {});
}

}  // namespace hiclens::ui
