#pragma once

// Structures for paper. They are drawn by a worker at any size, and need neither OpenGL nor a display.

#include <QImage>

#include <functional>
#include <optional>
#include <vector>

#include "plot/feed.hpp"
#include "scene/scene.hpp"

namespace hiclens::ui {

/// The scene's views on white, as the pane shows them.
[[nodiscard]] std::vector<QImage> draw_portraits(const Scene& scene, const StructureView& settings,
                                                 const LitRegions& lit, int side, const Job& job);

/// The 3D pane's views with their titles and legend, for a figure or a picture of their own.
class Portraits final : public Feed {
  Q_OBJECT

 public:
  using Feed::Feed;

  struct Drawn {
    Scene scene;
    std::vector<QImage> views;

    /// Views lie side by side in a wide area, and under each other in a tall one.
    void paint(QPainter& painter, const QRect& area) const;
  };

  /// What draws the view's structures with views of that many pixels a side.
  [[nodiscard]] static std::function<Drawn(MapStore&, const Job&)> drawing(const ViewState& view, int side);

  void start_drawing(int side);
  /// Null until they are there.
  [[nodiscard]] const Drawn* drawn() const { return drawn_ ? &*drawn_ : nullptr; }

 private:
  std::optional<Drawn> drawn_;
};

}  // namespace hiclens::ui
