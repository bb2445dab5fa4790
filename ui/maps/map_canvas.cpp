// Layout and drawing. The mouse and the keys are in map_canvas_input.cpp.

#include "maps/map_canvas.hpp"

#include "common/qt_text.hpp"

namespace hiclens::ui {
namespace {

constexpr int panel_count = 2;

/// Holds elements that the canvas places itself: squares and aligned tracks do not fit a grid.
class FreeLayout final : public QCPLayoutGrid {
 public:
  void updateLayout() override {}
  [[nodiscard]] QSize minimumOuterSizeHint() const override { return {480, 380}; }
};

}  // namespace

MapCanvas::MapCanvas(Workspace& workspace, QWidget* parent)
    : QCustomPlot(parent),
      workspace_(workspace),
      heading_(new QCPTextElement(this)),
      caption_(new QCPTextElement(this)),
      colour_bar_(new ColourBar(this)) {
  setObjectName("canvas");
  setFocusPolicy(Qt::StrongFocus);
  plotLayout()->clear();
  auto* grid = new FreeLayout;
  plotLayout()->addElement(grid);
  for (int index = 0; index < panel_count; ++index) {
    const auto& panel = panels_.emplace_back(std::make_unique<MapPanel>(*this, *grid, workspace, index == 0));
    connect(&panel->feed(), &PanelFeed::changed, this, &MapCanvas::refresh);
    // Down the map, across the map, down the track.
    for (QCPAxisRect* rect : {&panel->map(), &panel->map(), &panel->track()}) {
      auto* line = crosshair_.emplace_back(new QCPItemStraightLine(this));
      line->setLayer("overlay");
      line->setClipAxisRect(rect);
      line->setPen(QColor(20, 60, 130, 110));
      line->setAntialiased(false);
      line->setVisible(false);
      for (QCPItemPosition* point : line->positions())
        point->setAxes(rect->axis(QCPAxis::atBottom), rect->axis(QCPAxis::atLeft));
    }
  }
  grid->addElement(colour_bar_);
  for (const auto& [text, scale] : {std::pair(heading_, 1.15), std::pair(caption_, 0.88)}) {
    QFont sized = font();
    sized.setPointSizeF(scale * sized.pointSizeF());
    text->setFont(sized);
    grid->addElement(text);
  }
  heading_->setTextFlags(Qt::AlignCenter);
  caption_->setTextFlags(Qt::AlignHCenter | Qt::AlignTop | Qt::TextWordWrap);
  caption_->setTextColor(QColor(85, 85, 85));
  connect(&workspace.view, &ViewState::changed, this, &MapCanvas::follow_view);
}

void MapCanvas::arrange() {
  const int line = fontMetrics().height();
  const int left = 4 * line;
  const int gap = 2 * line;
  const int right = 6 * line;
  const int above = (7 * line) / 2;
  const int track = std::clamp(height() / 5, 6 * line, 10 * line);
  const int below = 6 * line;
  const int side =
      std::max(std::min((width() - left - right - gap) / panel_count, height() - above - track - below), 60);
  content_ = QRect(0, 0, left + (panel_count * side) + gap + right, above + side + track + below);
  content_.moveCenter(rect().center());

  QRect map(content_.left() + left, content_.top() + above, side, side);
  const QRect across(map.left(), content_.top(), (panel_count * side) + gap, 2 * line);
  for (const auto& panel : panels_) {
    panel->place({map.left() - (gap / 2), across.bottom(), side + gap, above - across.height()}, map,
                 {map.left(), map.bottom() + 9, side, track - 8});
    map.translate(side + gap, 0);
  }
  heading_->setOuterRect(across);
  caption_->setOuterRect(
      {content_.left() + line, map.bottom() + track + (3 * line), content_.width() - (2 * line), 3 * line});
  colour_bar_->setOuterRect({across.right() + line, map.top(), line, side});
}

void MapCanvas::resizeEvent(QResizeEvent* event) {
  arrange();
  QCustomPlot::resizeEvent(event);
  follow_view();
}

void MapCanvas::follow_view() {
  const ViewState& view = workspace_.view;
  if (!view.subject()) {
    for (const auto& panel : panels_) panel->feed().clear();
    return;
  }
  for (std::size_t index = 0; const PanelSource& source : view.panels()) panels_[index++]->show(view, source);

  const ProjectView& settings = view.settings();
  const std::string label = workspace_.experiment.label_of(settings.subject).label;
  std::string about = counted(view.subject()->summary.contacts, "contact");
  if (settings.is_group) about = view.info().report.layout;
  if (!settings.is_group && !label.empty()) about = label + ", " + about;
  heading_->setText(
      QFontMetrics(heading_->font())
          .elidedText(to_qt(settings.subject + " (" + about + ")"), Qt::ElideMiddle, content_.width()));
  caption_->setText(QString("Enhanced values are predictions as far as any dashed line. Grey marks gaps. "
                            "Insulation window: %1.\n"
                            "▲ Boundary. Its numbers are the raw contacts that cross one window to the left "
                            "· at it · one to the right.")
                        .arg(to_qt(format_bp(settings.insulation_bins * view.resolution()))));
  refresh();
}

void MapCanvas::refresh() {
  // One scale for all tracks, symmetric enough to hold still, with room below for the boundaries.
  QCPRange scores(-0.5, 0.5);
  for (const auto& panel : panels_) scores.expand(panel->insulation().scores_in_view());
  scores = QCPRange(std::floor(2 * scores.lower) / 2, (std::ceil(2 * scores.upper) / 2) + 0.1);
  scores.lower -= scores.size() * InsulationPlottable::marks_share / (1 - InsulationPlottable::marks_share);
  for (const auto& panel : panels_) panel->track().axis(QCPAxis::atLeft)->setRange(scores);

  if (const auto& tile = panels_.front()->feed().tile()) colour_bar_->show_scale(tile->scale);
  replot(rpQueuedReplot);
  if (mouse_) show_pointer(mouse_);
  emit refreshed();
}

bool MapCanvas::is_busy() const {
  return std::ranges::any_of(panels_, [](const auto& panel) { return panel->feed().is_busy(); });
}

QImage MapCanvas::picture(int scale) {
  show_pointer(std::nullopt);
  QImage image(content_.size() * scale, QImage::Format_RGB32);
  image.fill(Qt::white);
  QCPPainter painter(&image);
  painter.setModes(QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
  painter.scale(scale, scale);
  painter.translate(-content_.topLeft());
  toPainter(&painter);
  return image;
}

}  // namespace hiclens::ui
