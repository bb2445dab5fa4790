#include "panes/gallery/gallery_pane.hpp"

#include <QBoxLayout>
#include <QCache>
#include <QComboBox>
#include <QIdentityProxyModel>
#include <QLabel>
#include <QListView>
#include <QPainter>

#include "common/qt_text.hpp"
#include "maps/tile_feed.hpp"

namespace hiclens::ui {
namespace {

constexpr int side = 170;
constexpr std::size_t most_waiting = 60;
constexpr std::size_t cells_per_round = 4;

}  // namespace

/// The cell table with a picture for each name, made when a view first asks for it.
class Thumbnails final : public QIdentityProxyModel {
 public:
  Thumbnails(Workspace& workspace, QWidget* parent)
      : QIdentityProxyModel(parent),
        workspace_(workspace),
        density_(parent->devicePixelRatioF()),
        drawing_(workspace.workers) {
    setSourceModel(&workspace.table);
    blank_.fill(QColor(128, 128, 128, 40));
  }

  /// Forgets the pictures unless they already show this.
  void show_view(std::string_view method) {
    const ProjectView& view = workspace_.view.settings();
    ProjectView shown{.locus = view.locus,
                      .resolution = workspace_.view.resolution(),
                      .recipe = view.recipe,
                      .prefer_stored = view.prefer_stored,
                      .panels = {{{.method = std::string(method)}}},
                      .corrected = view.corrected,
                      .balanced = view.balanced,
                      .over_expected = view.over_expected,
                      .colour_map = view.colour_map,
                      .log_colours = view.log_colours,
                      .contrast = view.contrast,
                      .mark_structural_zeros = view.mark_structural_zeros};
    if (shown == shown_) return;
    shown_ = std::move(shown);
    drawing_.cancel();
    pictures_.clear();
    waiting_.clear();
    announce();
  }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    if (role == Qt::TextAlignmentRole) return Qt::AlignCenter;
    if (role == Qt::SizeHintRole) return QSize(side + 10, side + 28);
    if (role != Qt::DecorationRole) return QIdentityProxyModel::data(index, role);
    const SubjectPtr cell = workspace_.experiment.subject(workspace_.table.cell_at(index.row()).name());
    if (const QPixmap* picture = pictures_.object(cell->id)) return *picture;
    if (std::ranges::count(waiting_, cell) == 0) waiting_.push_back(cell);
    // What was scrolled past is no longer wanted.
    if (waiting_.size() > most_waiting) waiting_.pop_front();
    auto* self = const_cast<Thumbnails*>(this);
    QMetaObject::invokeMethod(self, [self] { self->draw_next(); }, Qt::QueuedConnection);
    return blank_;
  }

 private:
  using Drawn = std::vector<std::pair<std::uint64_t, QImage>>;

  void announce() {
    if (rowCount() > 0) emit dataChanged(index(0, 0), index(rowCount() - 1, 0), {Qt::DecorationRole});
  }

  static QImage draw(MapStore& store, const PanelContent& content, const MapWindow& window,
                     const ProjectView& colours, int pixels, const Job& job) {
    QImage image(pixels, pixels, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    try {
      const MapTile tile = render_tile(store, content, {}, window, colours, job);
      const double scale =
          static_cast<double>(pixels) * window.stride / std::max(window.rows.size(), window.columns.size());
      painter.drawImage(QRectF({}, QSizeF(tile.image.size()) * scale), tile.image);
    } catch (const UserError& error) {
      painter.drawText(image.rect().adjusted(4, 4, -4, -4), Qt::AlignCenter | Qt::TextWordWrap,
                       to_qt(error.what()));
    }
    painter.setPen(Qt::gray);
    painter.drawRect(0, 0, pixels - 1, pixels - 1);
    return image;
  }

  void draw_next() {
    const ViewState& view = workspace_.view;
    std::erase_if(waiting_, [this](const SubjectPtr& cell) { return pictures_.contains(cell->id); });
    if (drawing_.is_running() || waiting_.empty() || !view.subject()) return;
    std::vector<PanelContent> contents;
    for (; !waiting_.empty() && contents.size() < cells_per_round; waiting_.pop_front()) {
      PanelSpec spec = shown_.panels.front();
      spec.first.subject = waiting_.front()->name();
      if (const auto content = view.content_of(spec)) contents.push_back(*content);
    }
    const int pixels = qRound(side * density_);
    drawing_.start(
        Priority::view,
        [&store = workspace_.store, contents, window = window_of(view, view.resolution(), pixels),
         colours = shown_, pixels](const Job& job) {
          Drawn drawn(contents.size());
          job.for_each(drawn.size(), [&](std::size_t at) {
            drawn[at] = {contents[at].first.subject->id,
                         draw(store, contents[at], window, colours, pixels, job.alone())};
          });
          return drawn;
        },
        [this](const Drawn& drawn) {
          for (const auto& [id, image] : drawn) {
            auto* picture = new QPixmap(QPixmap::fromImage(image));
            picture->setDevicePixelRatio(density_);
            pictures_.insert(id, picture);
          }
          announce();
          draw_next();
        });
  }

  Workspace& workspace_;
  double density_;
  ProjectView shown_;
  QPixmap blank_{side, side};
  QCache<std::uint64_t, QPixmap> pictures_{600};
  mutable std::deque<SubjectPtr> waiting_;
  Request drawing_;
};

GalleryPane::GalleryPane(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      method_(new QComboBox(this)),
      caption_(plain_label({}, this)),
      list_(new QListView(this)),
      thumbnails_(new Thumbnails(workspace, this)) {
  method_->setObjectName("galleryMethod");
  method_->addItems({"Enhanced", "Raw"});
  method_->setToolTip("Enhanced uses the toolbar's method.");
  caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  list_->setObjectName("gallery");
  list_->setModel(thumbnails_);
  list_->setViewMode(QListView::IconMode);
  list_->setMovement(QListView::Static);
  list_->setResizeMode(QListView::Adjust);
  list_->setUniformItemSizes(true);
  list_->setTextElideMode(Qt::ElideMiddle);
  list_->setIconSize({side, side});
  auto* controls = new QHBoxLayout;
  controls->addWidget(method_);
  controls->addWidget(caption_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(controls);
  layout->addWidget(list_);

  connect(method_, &QComboBox::currentIndexChanged, this, &GalleryPane::follow_view);
  connect(&workspace.view, &ViewState::changed, this, &GalleryPane::follow_view);
  connect(list_, &QListView::doubleClicked, this, [this](const QModelIndex& index) {
    workspace_.view.show(workspace_.table.cell_at(index.row()).name(), false);
    emit maps_requested();
  });
}

void GalleryPane::showEvent(QShowEvent* /*event*/) { follow_view(); }

void GalleryPane::follow_view() {
  const ViewState& view = workspace_.view;
  if (!isVisible() || !view.subject()) return;
  caption_->setText(to_qt(view.locus_text() + " at " + format_bp(view.resolution()) +
                          ". Each cell’s colours follow its own depth."));
  thumbnails_->show_view(method_->currentIndex() == 0 ? MapRef::current : MapRef::raw);
}

}  // namespace hiclens::ui
