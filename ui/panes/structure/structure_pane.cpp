#include "panes/structure/structure_pane.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QSlider>
#include <QStackedWidget>

#include <algorithm>
#include <set>
#include <utility>

#include "common/controls.hpp"
#include "common/prompts.hpp"
#include "jobs/declare/visitors.hpp"
#include "model/workspace.hpp"
#include "panes/structure/legend_bar.hpp"
#include "panes/structure/structure_dialog.hpp"
#include "panes/structure/structure_exports.hpp"
#include "scene/opengl_check.hpp"
#include "scene/scene_view.hpp"
#include "study/maps/structures.hpp"

namespace hiclens::ui {

namespace {

constexpr auto invitation = "Build a 3D structure of the selected cell, or open a .3dg file.";
constexpr int slider_steps = 100;

}  // namespace

StructurePane::StructurePane(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      pages_(new QStackedWidget(this)),
      message_(named(plain_label(invitation, this, true), "structureMessage", {})),
      legend_(new LegendBar(this)),
      progress_(new QProgressBar(this)),
      report_(named(new QPlainTextEdit(this), "structureReport", {})),
      fitting_(workspace.workers),
      making_(workspace.workers),
      keeping_(workspace.workers) {
  message_->setAlignment(Qt::AlignCenter);
  pages_->addWidget(message_);
  progress_->hide();
  report_->setReadOnly(true);
  report_->setFixedHeight(7 * fontMetrics().height());
  auto* titles = new QHBoxLayout;
  for (QLabel*& title : titles_) {
    title = heading_label({}, this);
    title->setAlignment(Qt::AlignCenter);
    title->setWordWrap(true);
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    titles->addWidget(title, 1);
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 2, 6, 4);
  layout->addLayout(make_buttons());
  layout->addWidget(progress_);
  layout->addLayout(titles);
  layout->addWidget(pages_, 1);
  layout->addWidget(legend_);
  layout->addLayout(make_controls());
  layout->addWidget(report_);
  need_scene_ << report_;
  show_message(invitation);
  connect(&workspace.view, &ViewState::changed, this, &StructurePane::follow_view);
}

void StructurePane::change(const std::function<void(StructureView&)>& edit) {
  workspace_.view.change([&](ProjectView& view) { edit(view.structures); });
}

QLayout* StructurePane::make_buttons() {
  build_ = make_button(this, "buildStructure", "Build…", "Fit a structure to the selected cell or group.",
                       [this] { ask_for_structure(workspace_, window()); });
  QPushButton* open =
      make_button(this, "openStructure", "Open…",
                  "A .3dg file. It is shown beside the present structure, and compared with it.", [this] {
                    choose_file(window(), "Open a structure",
                                "Structures (*.3dg *.3dg.gz *.3dg.txt *.3dg.txt.gz);;All files (*)",
                                [this](const QString& file) { open_structure(workspace_, to_path(file)); });
                  });
  QPushButton* exports = make_menu_button(this, "Export");
  add_structure_exports(exports->menu(), workspace_, this);
  close_ = make_button(this, "closeStructure", "Close", "Stop the fit, or take the last structure away.",
                       [this] { change([](StructureView& view) { view.shown.pop_back(); }); });
  need_scene_ << exports;
  auto* row = new QHBoxLayout;
  row->setSpacing(3);
  for (QPushButton* button : {build_, open, exports, close_}) {
    button->setMinimumWidth(3 * fontMetrics().height());
    row->addWidget(button);
  }
  return row;
}

QLayout* StructurePane::make_controls() {
  colour_ =
      make_list(this, "structureColour",
                "What the colours show. Insulation and compartments are those of the toolbar's method.");
  connect(colour_, &QComboBox::activated, this, [this](int index) {
    change([&](StructureView& view) {
      view.colour = static_cast<StructureColour>(std::min(index, static_cast<int>(StructureColour::track)));
      view.colour_track =
          view.colour == StructureColour::track ? to_path(colour_->currentData().toString()) : "";
    });
  });
  cut_ = named(new QSlider(Qt::Horizontal, this), "structureCut", "Cut the front away, to see inside.");
  cut_->setRange(0, slider_steps - 5);
  connect(cut_, &QSlider::valueChanged, this, [this](int steps) {
    change([&](StructureView& view) { view.clipped = static_cast<double>(steps) / slider_steps; });
  });
  const QList<QWidget*> controls{colour_, make_show_menu(), plain_label("Cut", this), cut_};
  need_scene_ << controls;
  auto* row = new QHBoxLayout;
  for (QWidget* control : controls) row->addWidget(control, control == colour_ || control == cut_ ? 1 : 0);
  return row;
}

QPushButton* StructurePane::make_show_menu() {
  QPushButton* button = make_menu_button(this, "Show");
  QMenu* menu = button->menu();
  for (const auto& [name, label, setting] :
       {std::tuple("structureBeads", "Beads, not tubes", &StructureView::beads),
        {"structureLit", "Light the region of the maps", &StructureView::lights_view},
        {"structureSuperposed", "Two structures superposed", &StructureView::superposed}}) {
    QAction* item = add_item(menu, name, label, [this, setting] {
      change([&](StructureView& view) { view.*setting = !(view.*setting); });
    });
    item->setCheckable(true);
    connect(menu, &QMenu::aboutToShow, item,
            [this, item, setting] { item->setChecked(workspace_.view.settings().structures.*setting); });
  }
  QMenu* chains = named(menu->addMenu("Chromosomes"), "structureChains", {});
  connect(chains, &QMenu::aboutToShow, this, [this, chains] { list_chains(*chains); });
  menu->addSeparator();
  add_item(menu, "structureDistances", "Its distances as a map", [this] {
    workspace_.view.change([](ProjectView& view) {
      const PanelSpec panel{{.method = std::string(MapRef::distances)}};
      if (std::ranges::count(view.panels, panel) == 0) view.panels.push_back(panel);
    });
  });
  add_item(menu, "structureReset", "All of it again", [this] {
    change([](StructureView& view) {
      view.camera = {};
      view.clipped = 0;
      view.hidden.clear();
    });
  });
  return button;
}

void StructurePane::list_chains(QMenu& menu) {
  menu.clear();
  if (!scene_) return;
  add_item(&menu, "allChains", "All", [this] { change([](StructureView& view) { view.hidden.clear(); }); });
  add_item(&menu, "onlyChainsInView", "Only those of the maps", [this, scene = scene_] {
    std::set<std::string> hidden(scene->chains.begin(), scene->chains.end());
    const Locus& locus = workspace_.view.locus();
    std::erase_if(hidden, [maps = Genome("", {{locus.chromosome, 1}}),
                           rows = Genome("", {{locus.row_chromosome, 1}})](const std::string& chain) {
      return maps.find(chain.substr(0, chain.find('('))) || rows.find(chain.substr(0, chain.find('(')));
    });
    change([&](StructureView& view) { view.hidden = hidden; });
  })->setEnabled(workspace_.view.subject() != nullptr);
  menu.addSeparator();
  for (const std::string& chain : scene_->chains) {
    QAction* item = add_item(&menu, {}, menu_text(to_qt(chain)), [this, chain] {
      change([&](StructureView& view) {
        if (view.hidden.erase(chain) == 0) view.hidden.insert(chain);
      });
    });
    item->setCheckable(true);
    item->setChecked(!workspace_.view.settings().structures.hidden.contains(chain));
  }
}

void StructurePane::showEvent(QShowEvent* /*event*/) { follow_view(); }

void StructurePane::follow_controls() {
  const ProjectView& settings = workspace_.view.settings();
  std::vector<std::pair<QString, QString>> colours;
  for (const char* label : {"Position", "Chromosome", "Insulation", "Compartment", "Uncertainty"})
    colours.emplace_back(label, label);
  for (const std::filesystem::path& file : settings.annotations)
    colours.emplace_back(shown(file.filename()), shown(file));
  refill(*colour_, colours);
  const StructureView& own = settings.structures;
  colour_->setCurrentIndex(own.colour == StructureColour::track ? colour_->findData(shown(own.colour_track))
                                                                : static_cast<int>(own.colour));
  const QSignalBlocker quiet(cut_);
  cut_->setValue(qRound(slider_steps * std::clamp(own.clipped, 0.0, 1.0)));
  build_->setEnabled(workspace_.view.subject() != nullptr);
  close_->setEnabled(!own.shown.empty());
  close_->setText(fitting_.is_running() ? "Cancel" : "Close");
  if (view_ == nullptr) return;
  view_->set_camera(own.camera, own.clipped);
  view_->light(lit_regions(workspace_.view));
}

void StructurePane::follow_view() {
  const StructureRequests& requests = workspace_.view.structures();
  if (const StructureRequests before = std::exchange(announced_, requests);
      !requests.empty() && requests.back() && std::ranges::count(before, requests.back()) == 0)
    emit wanted();
  if (requests != fitted_ && (isVisible() || fitting_.is_running())) fit();
  if (!isVisible()) return;
  follow_controls();
  if (const SceneOrder order = SceneOrder::of(workspace_.view); has_fitted_ && order != ordered_)
    make_scene_for(order);
}

void StructurePane::fit() {
  fitted_ = workspace_.view.structures();
  has_fitted_ = false;
  ordered_.reset();
  fitting_.cancel();
  making_.cancel();
  keeping_.cancel();
  show_message(fitted_.empty() ? invitation : "Starting…");
  if (fitted_.empty()) return;
  const auto show_stage =
      workspace_.workers.relay(this, [this, requests = fitted_](const std::shared_ptr<const Scene>& scene) {
        if (requests == fitted_ && fitting_.is_running()) show_scene(scene);
      });
  fitting_.start(
      Priority::track,
      [&store = workspace_.store, requests = fitted_, show_stage](const Job& job) {
        std::ignore = has_usable_opengl();  // so that the view need not wait for the answer
        const auto preview = [&](Structure stage) {
          if (stage.size() > 1) show_stage(std::make_shared<const Scene>(preview_scene(std::move(stage))));
        };
        for (double done = 0; const auto& request : requests) {
          const double share = 1 / static_cast<double>(requests.size());
          if (request)
            std::ignore = compute_structure(store, *request, preview, job.part(done, done + share));
          done += share;
        }
        return true;
      },
      [this](bool /*done*/) {
        has_fitted_ = true;
        keep_structures();
        follow_view();
      },
      [this](const QString& failure) { show_message(failure); },
      [this](double fraction) { show_progress(fraction); });
}

void StructurePane::keep_structures() {
  const auto pack = [&store = workspace_.store, requests = fitted_,
                     study = workspace_.study()](const Job& job) {
    const std::vector<SavedResult>& known = study->project().results;
    std::vector<SavedResult> results;
    for (const auto& request : requests) {
      if (!request || !request->file.empty()) continue;
      const BuildStructure same = BuildStructure::of(*request);
      const auto kept = std::ranges::find(known, result_key(same, *study), &SavedResult::key);
      results.push_back(kept != known.end()
                            ? *kept
                            : saved_result(same, *compute_structure(store, *request, {}, job), *study));
    }
    return results;
  };
  keeping_.start(Priority::track, pack, [this](const std::vector<SavedResult>& results) {
    workspace_.experiment.keep_results(BuildStructure::name.command, results);
  });
}

void StructurePane::make_scene_for(const SceneOrder& order) {
  ordered_ = order;
  making_.start(
      Priority::track,
      [&store = workspace_.store, order](const Job& job) {
        return std::make_shared<const Scene>(make_scene(store, order, job));
      },
      [this](const std::shared_ptr<const Scene>& scene) {
        scene_ = scene;
        progress_->hide();
        report_->setPlainText(scene->report);
        for (QWidget* widget : need_scene_) widget->setEnabled(true);
        show_scene(scene);
      },
      [this](const QString& failure) { show_message(failure); },
      [this](double fraction) { show_progress(fraction); });
}

void StructurePane::show_progress(double fraction) {
  progress_->setValue(qRound(100 * fraction));
  progress_->show();
}

void StructurePane::show_message(const QString& text) {
  message_->setText(text);
  pages_->setCurrentWidget(message_);
  progress_->hide();
  scene_.reset();
  report_->clear();
  legend_->show_legend({});
  for (QLabel* title : titles_) title->hide();
  for (QWidget* widget : need_scene_) widget->setEnabled(false);
  follow_controls();
}

void StructurePane::show_scene(const std::shared_ptr<const Scene>& scene) {
  if (view_ == nullptr) {
    view_ = named(new SceneView(workspace_.workers, this), "sceneView", {});
    pages_->addWidget(view_);
    connect(view_, &SceneView::camera_moved, this,
            [this](const Camera& camera) { change([&](StructureView& view) { view.camera = camera; }); });
    connect(view_, &SceneView::bead_clicked, this, &StructurePane::centre_maps_on);
    connect(&workspace_.view, &ViewState::hovered, view_, [this](const std::vector<Place>& places) {
      if (view_->isVisible()) view_->mark(places);
    });
  }
  pages_->setCurrentWidget(view_);
  for (const int at : {0, 1}) {
    titles_.at(at)->setVisible(at < scene->views());
    if (at < scene->views()) titles_.at(at)->setText(scene->title_of(at));
  }
  legend_->show_legend(scene->legend);
  view_->show_scene(scene);
  follow_controls();
}

void StructurePane::centre_maps_on(const Place& place) {
  ViewState& view = workspace_.view;
  const auto chromosome = view.subject() ? view.genome().find(place.first) : std::nullopt;
  if (!chromosome) return;
  // A view of a whole chromosome could not move, so it closes in.
  const Bp length = view.genome()[*chromosome].length;
  const Bp half = (view.locus().whole_genome || 2 * view.locus().span > length
                       ? std::max(length / 10, 40 * view.resolutions().front())
                       : view.locus().span) /
                  2;
  view.go_to({*chromosome, place.second - half, place.second + half});
}

}  // namespace hiclens::ui
