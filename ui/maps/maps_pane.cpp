#include "maps/maps_pane.hpp"

#include "common/qt_text.hpp"
#include "maps/map_canvas.hpp"

namespace hiclens::ui {
namespace {

constexpr double contrast_steps = 20;  // for each power of ten

}  // namespace

MapsPane::MapsPane(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      pages_(new QStackedWidget(this)),
      status_(plain_label({}, this, true)),
      canvas_(new MapCanvas(workspace, this)),
      log_colours_(new QCheckBox("Log colours", this)),
      contrast_(new QSlider(Qt::Horizontal, this)),
      window_(new QSpinBox(this)) {
  status_->setAlignment(Qt::AlignCenter);
  pages_->addWidget(status_);
  pages_->addWidget(canvas_);
  setFocusProxy(canvas_);
  log_colours_->setToolTip("A logarithmic scale shows near and far contacts at once.");
  contrast_->setRange(-20, 40);
  contrast_->setFixedWidth(140);
  contrast_->setToolTip("To the right, fewer contacts reach the darkest colour. Both maps share the scale.");
  window_->setObjectName("insulationWindow");
  window_->setRange(least_insulation_window, default_reach / 2);
  window_->setSuffix(" bins");
  window_->setKeyboardTracking(false);
  window_->setToolTip(
      "Insulation counts the contacts that cross each bin within this window. Wider finds larger domains.");

  auto* controls = new QHBoxLayout;
  controls->setContentsMargins(8, 4, 8, 4);
  controls->setSpacing(8);
  controls->addWidget(log_colours_);
  for (const auto& [label, control] :
       {std::pair<const char*, QWidget*>("Contrast", contrast_), {"Insulation window", window_}}) {
    controls->addSpacing(16);
    controls->addWidget(plain_label(label, this));
    controls->addWidget(control);
  }
  controls->addStretch();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(controls);
  layout->addWidget(pages_, 1);

  const auto apply = [this] {
    workspace_.view.change([this](ProjectView& view) {
      view.log_colours = log_colours_->isChecked();
      view.contrast = contrast_->value() / contrast_steps;
      view.insulation_bins = window_->value();
    });
  };
  connect(log_colours_, &QCheckBox::toggled, this, apply);
  connect(contrast_, &QSlider::valueChanged, this, apply);
  connect(window_, &QSpinBox::valueChanged, this, apply);
  connect(canvas_, &MapCanvas::readout, this, &MapsPane::readout);
  connect(canvas_, &MapCanvas::refreshed, this, &MapsPane::refreshed);
  connect(canvas_, &MapCanvas::step_requested, this, &MapsPane::step_requested);
  connect(&workspace.view, &ViewState::changed, this, &MapsPane::follow_view);
  follow_view();
}

void MapsPane::follow_view() {
  const ViewState& view = workspace_.view;
  const std::array<QSignalBlocker, 3> quiet{QSignalBlocker(log_colours_), QSignalBlocker(contrast_),
                                            QSignalBlocker(window_)};
  log_colours_->setChecked(view.settings().log_colours);
  contrast_->setValue(qRound(std::clamp(view.settings().contrast, -2.0, 2.0) * contrast_steps));
  window_->setValue(view.settings().insulation_bins);
  status_->setText(view.status().isEmpty() ? "Choose a cell or a group in the list." : view.status());
  pages_->setCurrentIndex(view.subject() ? 1 : 0);
}

bool MapsPane::is_busy() const { return canvas_->is_busy(); }

QImage MapsPane::picture(int scale) const { return canvas_->picture(scale); }

QString MapsPane::device() const {
  const auto& tile = canvas_->panels().back()->feed().tile();
  return tile ? tile->device : QString();
}

}  // namespace hiclens::ui
