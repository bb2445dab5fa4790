#include "maps/map_canvas.hpp"

#include "common/qt_text.hpp"
#include "model/descriptions.hpp"
#include "scene/portrait.hpp"

namespace hiclens::ui {
namespace {

// In lines of text.
constexpr double insulation_height = 6;
constexpr double track_height = 3.4;
/// Of a figure's width.
constexpr double portrait_share = 0.3;

constexpr int key_flags = Qt::AlignHCenter | Qt::AlignTop | Qt::TextWordWrap;

}  // namespace

MapCanvas::MapCanvas(Workspace& workspace, QWidget* parent, std::optional<FigureSettings> figure)
    : FigurePlot(parent, std::move(figure)), workspace_(workspace) {
  // A figure shows the view as it was when the figure was made.
  if (!this->figure()) connect(&workspace.view, &ViewState::changed, this, &MapCanvas::follow_view);
  if (this->figure() && workspace.view.settings().structures.in_figure &&
      !workspace.view.structures().empty()) {
    portraits_ = std::make_unique<Portraits>(workspace);
    connect(portraits_.get(), &Feed::changed, this, &MapCanvas::refresh);
    portraits_->start_drawing(
        qRound(portrait_share * this->figure()->width_mm / 25.4 * std::max(this->figure()->dpi, 600)));
  }
  MapCanvas::rebuild();
}

MapCanvas::~MapCanvas() { hide(); }

QString MapCanvas::further_methods() const {
  return portraits_ && portraits_->drawn() != nullptr
             ? " 3D structure: " + portraits_->drawn()->scene.report.simplified()
             : QString();
}

MapCanvas::Structure MapCanvas::wanted_structure() const {
  const ProjectView& view = workspace_.view.settings();
  if (!workspace_.view.subject()) return {};
  if (view.locus.whole_genome) return {view.panels.size()};
  return {view.panels.size(),
          {view.tracks.begin(), view.tracks.end()},
          workspace_.view.track_files(),
          view.overlay_insulation,
          view.outline_domains};
}

void MapCanvas::rebuild() {
  auto* layout = new FreeLayout(*this);
  panels_.clear();
  annotations_.clear();
  structure_ = wanted_structure();
  const Inks colours = inks();
  setBackground(colours.ground);
  heading_ = layout->add_text(1.15, false, colours.text);
  key_ = layout->add_text(0.88, false, colours.note);
  key_->setTextFlags(key_flags);
  portrait_frame_ = new DrawnElement(*layout, colours, [this](QCPPainter& painter, const QRect& area) {
    if (!portraits_) return;
    if (portraits_->drawn() != nullptr) portraits_->drawn()->paint(painter, area);
    painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, portraits_->status());
  });
  for (const std::filesystem::path& file : structure_.annotations) {
    connect(annotations_.emplace_back(std::make_unique<AnnotationFeed>(workspace_, file)).get(),
            &Feed::changed, this, &MapCanvas::refresh);
  }
  for (std::size_t index = 0; index < structure_.panels; ++index) {
    panels_.push_back(std::make_unique<MapPanel>(*layout, workspace_, colours, structure_.tracks,
                                                 annotations_, [this] { refresh(); }));
  }
  for (std::size_t row = 0;
       structure_.overlay && row < structure_.tracks.size() && calls_boundaries(structure_.tracks[row]);
       ++row) {
    std::vector<const TrackFeed*> curves;
    for (const auto& panel : panels_) {
      panel->set_title_colour(Inks::series(curves.size()));
      curves.push_back(&panel->tracks()[row]->feed());
    }
    for (const auto& panel : panels_) panel->tracks()[row]->overlay(curves);
  }
  emit rebuilt();
  MapCanvas::arrange();
}

void MapCanvas::showEvent(QShowEvent* /*event*/) { follow_view(); }

void MapCanvas::follow_view() {
  if (wanted_structure() != structure_) {
    rebuild();
  } else {
    arrange();
  }
}

std::vector<PanelContent> MapCanvas::contents() const {
  std::vector<PanelContent> all;
  for (const PanelSpec& spec : workspace_.view.settings().panels) {
    if (const auto content = workspace_.view.content_of(spec)) all.push_back(*content);
  }
  return all;
}

std::vector<PanelContent> MapCanvas::sharing_range_with(const PanelSpec& panel) const {
  const auto own = workspace_.view.content_of(panel);
  if (!own || !workspace_.view.settings().shared_range) return {};
  const std::vector<PanelContent> all = contents();
  const std::vector<int> groups = colour_range_groups(all);
  const int own_group = groups[std::ranges::find(all, *own) - all.begin()];
  std::vector<PanelContent> sharing;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (groups[at] == own_group && all[at] != *own) sharing.push_back(all[at]);
  }
  return sharing;
}

bool MapCanvas::has_shared_bar() const {
  const std::vector<PanelContent> all = contents();
  const auto like_first = [&](const PanelContent& content) {
    return units_label(content) == units_label(all.front());
  };
  const std::vector<int> groups = colour_range_groups(all);
  return workspace_.view.settings().shared_range && std::ranges::all_of(all, like_first) &&
         std::ranges::adjacent_find(groups, std::not_equal_to()) == groups.end();
}

void MapCanvas::arrange() {
  const ViewState& view = workspace_.view;
  // A hidden canvas computes nothing; it catches up when it is shown.
  if (panels_.empty() || wanted_structure() != structure_ || (!figure() && !isVisible())) return;
  const QString heading = figure() ? to_qt(figure()->title) : view_heading(view, workspace_.experiment);
  key_->setText(!figure() || figure()->with_key ? view_key(view) : QString());
  LayoutPlan plan{viewport().size(), fontMetrics().height(), static_cast<int>(panels_.size()),
                  view.is_triangle(), has_shared_bar()};
  if (portraits_) plan.size.rwidth() = qRound((1 - portrait_share) * plan.size.width());
  portrait_frame_->setOuterRect(
      viewport().adjusted(plan.size.width(), plan.line / 2, -plan.line / 2, -plan.line / 2));
  for (const TrackKind kind : structure_.tracks)
    plan.rows.push_back(calls_boundaries(kind) ? insulation_height : track_height);
  plan.rows.insert(plan.rows.end(), annotations_.size(), track_height);
  plan.heading = heading.isEmpty() ? 0 : 1.8;
  if (!key_->text().isEmpty()) {
    plan.key = 0.4 + (QFontMetrics(key_->font())
                          .boundingRect(0, 0, plan.size.width() - plan.line, 0, key_flags, key_->text())
                          .height() /
                      static_cast<double>(plan.line));
  }
  CanvasPlaces places = lay_out(plan);
  const auto needs_two_lines = [&](const PanelSpec& spec) {
    return panels_.front()->width_of_title(panel_title(view, spec)) > places.panels.front().title.width();
  };
  if (std::ranges::any_of(view.settings().panels, needs_two_lines)) {
    plan.title += 1;
    places = lay_out(plan);
  }
  heading_->setOuterRect(places.heading);
  set_fitted_text(*heading_, heading);
  key_->setOuterRect(places.key);

  const double density = figure() ? figure()->dpi / 72.0 / pixels_per_point : devicePixelRatioF();
  for (std::size_t index = 0; index < panels_.size(); ++index) {
    const PanelSpec& spec = view.settings().panels[index];
    const std::vector<PanelContent> sharing = sharing_range_with(spec);
    panels_[index]->place(places.panels[index]);
    panels_[index]->show(spec, sharing, std::min(density, 2.5));
  }
  for (const auto& annotation : annotations_) annotation->follow(places.panels.front().map.width());
  refresh();
}

void MapCanvas::fit_row(std::size_t row) {
  const auto kind_in = [row](const auto& panel) { return panel->rows()[row].plottable->shown_kind(); };
  for (const auto& panel : panels_) {
    // A pool's eigenvector and a cell's A/B score lie in one row, but not on one scale.
    std::optional<QCPRange> values;
    for (const auto& other : panels_) {
      const auto theirs = other->rows()[row].plottable->values_in_view();
      if (theirs && kind_in(other) == kind_in(panel)) values = values.value_or(*theirs).expanded(*theirs);
    }
    panel->fit_row(row, values);
  }
}

void MapCanvas::refresh() {
  if (panels_.empty() || wanted_structure() != structure_) return;
  for (std::size_t row = 0; row < panels_.front()->rows().size(); ++row) fit_row(row);
  const auto drawn =
      std::ranges::find_if(panels_, [](const auto& panel) { return panel->feed().tile() != nullptr; });
  const bool shared = has_shared_bar() && drawn != panels_.end();
  for (const auto& panel : panels_) {
    const TileFeed& feed = (shared ? *drawn : panel)->feed();
    if (feed.tile() != nullptr) panel->show_scale(*feed.tile(), feed.content());
  }
  if (!figure()) replot(rpQueuedReplot);
  emit refreshed();
}

std::vector<const Feed*> MapCanvas::feeds() const {
  std::vector<const Feed*> all;
  for (const auto& panel : panels_) std::ranges::copy(panel->feeds(), std::back_inserter(all));
  for (const auto& annotation : annotations_) all.push_back(annotation.get());
  if (portraits_) all.push_back(portraits_.get());
  return all;
}

bool MapCanvas::is_busy() const { return std::ranges::any_of(feeds(), &Feed::is_busy); }

QStringList MapCanvas::failures() const {
  QStringList messages;
  for (const Feed* feed : feeds()) {
    if (feed->has_failed()) messages.append(feed->status());
  }
  messages.removeDuplicates();
  return messages;
}

}  // namespace hiclens::ui
