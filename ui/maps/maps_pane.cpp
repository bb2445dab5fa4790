#include "maps/maps_pane.hpp"

#include "common/qt_text.hpp"
#include "maps/canvas_input.hpp"
#include "maps/chromosome_ruler.hpp"

namespace hiclens::ui {

MapsPane::MapsPane(Workspace& workspace, QWidget* parent) : QWidget(parent) {
  auto* canvas = new MapCanvas(workspace, this);
  canvas->setObjectName("canvas");
  const auto* input = new CanvasInput(*canvas, workspace.view);
  QLabel* nothing = plain_label("Choose a cell or a group in the list.", this);
  nothing->setAlignment(Qt::AlignCenter);
  auto* pages = new QStackedWidget(this);
  pages->addWidget(nothing);
  pages->addWidget(canvas);
  setFocusProxy(canvas);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(new ChromosomeRuler(workspace, this));
  layout->addWidget(pages, 1);

  connect(input, &CanvasInput::readout, this, &MapsPane::readout);
  connect(input, &CanvasInput::step_requested, this, &MapsPane::step_requested);
  connect(&workspace.view, &ViewState::changed, this,
          [pages, &view = workspace.view] { pages->setCurrentIndex(view.subject() ? 1 : 0); });
  connect(canvas, &MapCanvas::refreshed, this, [this, canvas] {
    for (const auto& panel : canvas->panels()) {
      const MapTile* tile = panel->feed().tile();
      if (tile != nullptr && !tile->picture.device.empty()) emit device_used(to_qt(tile->picture.device));
    }
  });
}

MapsPane::~MapsPane() { hide(); }

}  // namespace hiclens::ui
