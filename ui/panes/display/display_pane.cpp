#include "panes/display/display_pane.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSpinBox>
#include <QToolButton>

#include "common/controls.hpp"
#include "common/qt_text.hpp"
#include "model/descriptions.hpp"
#include "model/workspace.hpp"
#include "panes/display/gene_download.hpp"
#include "panes/display/panel_dialog.hpp"
#include "panes/display/user_tracks.hpp"
#include "plot/colour_scale.hpp"
#include "study/tracks/tracks.hpp"

namespace hiclens::ui {
namespace {

constexpr double contrast_steps = 20;  // for each power of ten

/// Keeps the current row, and does nothing if the texts are the same.
void set_items(QListWidget& list, const QStringList& texts) {
  while (list.count() > texts.size()) delete list.item(list.count() - 1);
  while (list.count() < texts.size()) list.addItem("");
  for (int row = 0; row < list.count(); ++row) {
    list.item(row)->setText(texts[row]);
    list.item(row)->setToolTip(plain_tooltip(texts[row]));
  }
  if (list.currentRow() < 0) list.setCurrentRow(list.count() - 1);
}

}  // namespace

DisplayPane::DisplayPane(Workspace& workspace, QWidget* parent)
    : QScrollArea(parent), workspace_(workspace), form_(new QFormLayout) {
  setWidget(new QWidget(this));
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  widget()->setLayout(form_);
  form_->setContentsMargins(4, 0, 6, 4);
  form_->setVerticalSpacing(2);
  form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  add_panels();
  add_colours();
  add_tracks();
  add_user_tracks();
  setMinimumWidth(widget()->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width());
  connect(&workspace.view, &ViewState::changed, this, [this] {
    setEnabled(workspace_.view.subject() != nullptr);
    if (!workspace_.view.subject()) return;
    const QScopedValueRollback quiet(following_, true);
    for (const auto& follow : followers_) follow(workspace_.view.settings());
  });
}

QSize DisplayPane::sizeHint() const { return {minimumWidth(), QScrollArea::sizeHint().height()}; }

void DisplayPane::change(const Edit& edit) {
  if (!following_) workspace_.view.change(edit);
}

void DisplayPane::add_heading(const QString& title) {
  QLabel* label = heading_label(title, this);
  label->setContentsMargins(0, 6, 0, 0);
  form_->addRow(label);
}

QCheckBox* DisplayPane::add_switch(const QString& name, const QString& label, const QString& tooltip) {
  QCheckBox* box = named(new QCheckBox(label, this), name, tooltip);
  form_->addRow(box);
  return box;
}

QCheckBox* DisplayPane::add_switch(const QString& name, const QString& label, const QString& tooltip,
                                   bool ProjectView::* setting) {
  QCheckBox* box = add_switch(name, label, tooltip);
  connect(box, &QCheckBox::toggled, this,
          [this, setting](bool on) { change([&](ProjectView& view) { view.*setting = on; }); });
  followers_.emplace_back([box, setting](const ProjectView& view) { box->setChecked(view.*setting); });
  return box;
}

QComboBox* DisplayPane::add_list(const QString& name, const QString& label, const QStringList& items,
                                 const QString& tooltip) {
  QComboBox* box = make_list(this, name, tooltip, items);
  form_->addRow(label, box);
  return box;
}

QToolButton* DisplayPane::make_button(const QString& name, const QString& label, const QString& tooltip,
                                      const std::function<void()>& action) {
  QToolButton* button = named(new QToolButton(this), name, tooltip);
  button->setText(label);
  connect(button, &QToolButton::clicked, this, action);
  return button;
}

QListWidget* DisplayPane::add_items(const QString& name, int lines,
                                    const std::vector<QToolButton*>& buttons) {
  auto* list = new QListWidget(this);
  list->setObjectName(name);
  list->setFixedHeight((lines * fontMetrics().height()) + 8);
  list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* row = new QHBoxLayout;
  row->setSpacing(2);
  for (QToolButton* button : buttons) row->addWidget(button);
  row->addStretch();
  form_->addRow(list);
  form_->addRow(row);
  return list;
}

void DisplayPane::move_panel(int by) {
  const int from = panels_->currentRow();
  if (from + by < 0 || from + by >= panels_->count()) return;
  change([&](ProjectView& view) { std::swap(view.panels[from], view.panels[from + by]); });
  panels_->setCurrentRow(from + by);
}

void DisplayPane::add_panels() {
  add_heading("Panels");
  const auto edit = [this] { edit_panel(workspace_, window(), panels_->currentRow()); };
  QToolButton* add = make_button("addPanel", "Add…", "Add a panel, up to six.",
                                 [this] { edit_panel(workspace_, window(), panels_->count()); });
  QToolButton* remove = make_button("removePanel", "Remove", "Remove this panel.", [this] {
    change([this](ProjectView& view) { view.panels.erase(view.panels.begin() + panels_->currentRow()); });
  });
  panels_ = add_items("panelList", 5,
                      {add, make_button("editPanel", "Edit…", "Change what this panel shows.", edit), remove,
                       make_button("panelUp", "↑", "Move this panel earlier.", [this] { move_panel(-1); }),
                       make_button("panelDown", "↓", "Move this panel later.", [this] { move_panel(1); })});
  connect(panels_, &QListWidget::doubleClicked, this, edit);
  followers_.emplace_back([this, add, remove](const ProjectView& view) {
    QStringList titles;
    for (const PanelSpec& panel : view.panels)
      titles.append(QString::number(titles.size() + 1) + "  " + panel_title(workspace_.view, panel));
    set_items(*panels_, titles);
    add->setEnabled(view.panels.size() < most_panels);
    remove->setEnabled(view.panels.size() > 1);
  });
  add_switch("triangle", "Triangles", "Turn each map by 45°, so that the panels line up under each other.",
             &ProjectView::triangle);
}

void DisplayPane::add_colours() {
  add_heading("Values and colours");
  add_switch("corrected", "Corrected for coverage",
             "Evens out how well each bin is covered in enhanced maps, groups and bulk maps. Off, they show "
             "counts. Insulation is corrected either way.",
             &ProjectView::corrected);
  add_switch("balanced", "Balanced (ICE)",
             "By the file's own weights, or else by ICE. Most single cells are too sparse for it.",
             &ProjectView::balanced);
  add_switch("overExpected", "Observed over expected", "Divide by the chromosome's mean at each distance.",
             &ProjectView::over_expected);
  add_switch("structuralZeros", "Mark structural zeros",
             "For methods over many cells: zeros that are taken for pairs that never touch, not for missed "
             "contacts.",
             &ProjectView::mark_structural_zeros);
  add_switch("logColours", "Logarithmic", "A logarithmic scale shows near and far contacts at once.",
             &ProjectView::log_colours);
  add_switch("sharedRange", "One range for like depths",
             "Panels share their colours unless one is over four times as deep, as a group beside a cell. "
             "Off, each follows its own depth.",
             &ProjectView::shared_range);
  QComboBox* colours =
      add_list("colourMap", "Colours", ColourScale::colour_maps(), "All are safe for colour-blind readers.");
  connect(colours, &QComboBox::textActivated, this, [this](const QString& name) {
    change([&](ProjectView& view) { view.colour_map = name.toStdString(); });
  });
  auto* contrast = new QSlider(Qt::Horizontal, this);
  contrast->setRange(-20, 40);
  contrast->setToolTip("To the right, fewer contacts reach the top colour.");
  form_->addRow("Contrast", contrast);
  connect(contrast, &QSlider::valueChanged, this,
          [this](int steps) { change([&](ProjectView& view) { view.contrast = steps / contrast_steps; }); });
  followers_.emplace_back([colours, contrast](const ProjectView& view) {
    colours->setCurrentText(to_qt(view.colour_map));
    contrast->setValue(qRound(std::clamp(view.contrast, -2.0, 2.0) * contrast_steps));
  });
}

void DisplayPane::add_genes() {
  QCheckBox* genes = add_switch("genes", "Genes", "RefSeq genes with their exons.", &ProjectView::show_genes);
  QPushButton* download = make_download_button(workspace_, this);
  form_->addRow(download);
  followers_.emplace_back([this, genes, download](const ProjectView& /*view*/) {
    const AssemblyAnnotation& annotation = workspace_.view.annotation();
    form_->setRowVisible(genes, !annotation.genes.empty());
    form_->setRowVisible(download, annotation.can_be_downloaded());
    download->setText("Download genes of " + to_qt(annotation.assembly));
  });
}

void DisplayPane::add_tracks() {
  add_heading("Tracks");
  add_genes();
  for (const TrackName& track : track_names()) {
    QCheckBox* box = add_switch(track.name, track.label, track.help);
    connect(box, &QCheckBox::toggled, this, [this, kind = track.kind](bool on) {
      change([&](ProjectView& view) {
        view.tracks.erase(kind);
        if (on) view.tracks.insert(kind);
      });
    });
    followers_.emplace_back(
        [box, kind = track.kind](const ProjectView& view) { box->setChecked(view.tracks.contains(kind)); });
  }
  add_switch("overlay", "Overlay all panels’ insulation",
             "Each curve takes its panel's colour, with its L2 distance over the view.",
             &ProjectView::overlay_insulation);
  add_switch("outline", "Outline domains on the map",
             "From one boundary of the first insulation track to the next.", &ProjectView::outline_domains);
  auto* bins = new QSpinBox(this);
  bins->setObjectName("insulationWindow");
  bins->setRange(least_insulation_window, default_reach / 2);
  bins->setSuffix(" bins");
  bins->setKeyboardTracking(false);
  bins->setToolTip(
      "Insulation counts the contacts that cross each bin within this window. Wider finds larger domains.");
  form_->addRow("Window", bins);
  connect(bins, &QSpinBox::valueChanged, this,
          [this](int count) { change([&](ProjectView& view) { view.insulation_bins = count; }); });

  QComboBox* gc = add_list(
      "gcTrack", "GC track", {"None", "Choose a file…"},
      "It says which compartment is A. The assembly's own CpG or genes serve unless you choose a file.");
  connect(gc, &QComboBox::activated, this, [this, gc](int index) {
    if (index == gc->count() - 1) choose_user_track(workspace_, window(), true);
    change([&](ProjectView& view) {
      if (index == 0) view.gc_file.clear();
    });
  });
  followers_.emplace_back([this, bins, gc](const ProjectView& view) {
    const AssemblyAnnotation& own = workspace_.view.annotation();
    gc->setItemText(0, !own.cpg.empty()            ? "CpG density"
                       : !own.gene_density.empty() ? "Gene density"
                                                   : "None");
    if (bins->value() != view.insulation_bins) bins->setValue(view.insulation_bins);
    if (gc->count() > 2 && view.gc_file.empty()) gc->removeItem(1);
    if (gc->count() == 2 && !view.gc_file.empty()) gc->insertItem(1, "");
    if (gc->count() > 2) gc->setItemText(1, shown(view.gc_file.filename()));
    gc->setCurrentIndex(gc->count() - 2);
  });
}

void DisplayPane::add_user_tracks() {
  add_heading("Your tracks");
  QToolButton* remove = make_button("removeTrack", "Remove", "Its file stays as it is.", [this] {
    const int row = findChild<QListWidget*>("trackList")->currentRow();
    change([row](ProjectView& view) { view.annotations.erase(view.annotations.begin() + row); });
  });
  QListWidget* list =
      add_items("trackList", 3,
                {make_button("addTrack", "Add…",
                             "BED, bedGraph, bigWig, GTF or BEDPE. You can also drop it on the window.",
                             [this] { choose_user_track(workspace_, window()); }),
                 remove});
  followers_.emplace_back([list, remove](const ProjectView& view) {
    QStringList names;
    for (const std::filesystem::path& file : view.annotations) names.append(shown(file.filename()));
    set_items(*list, names);
    list->setVisible(!names.isEmpty());
    remove->setEnabled(!names.isEmpty());
  });
}

}  // namespace hiclens::ui
