#pragma once

#include "plot/colour_scale.hpp"
#include "plot/feed.hpp"

namespace hiclens::ui {

/// A rendered piece of a map: the view and a margin around it.
struct MapTile {
  PanelPicture picture;
  QImage image;
  ColourScale scale;
  Bp resolution = 0;
};

/// The bins under the view, at most one to a screen pixel so that a lone contact cannot vanish.
/// `beyond` base pairs are added to the left and right.
[[nodiscard]] MapWindow window_of(const ViewState& view, Bp resolution, int pixels, Bp beyond = 0);

/// `sharing`: the other panels whose ranges its colour scale must span too.
[[nodiscard]] MapTile render_tile(MapStore& store, const PanelContent& content,
                                  const std::vector<PanelContent>& sharing, const MapWindow& window,
                                  const ProjectView& colours, const Job& job);

class TileFeed : public Feed {
  Q_OBJECT

 public:
  using Feed::Feed;

  void follow(const std::optional<PanelContent>& content, const std::vector<PanelContent>& sharing,
              const MapWindow& window);

  /// Null until there is one for these cells, methods and chromosomes.
  [[nodiscard]] const MapTile* tile() const { return has_failed() ? nullptr : tile_.get(); }
  [[nodiscard]] const PanelContent& content() const { return wanted_.content; }

 private:
  struct Order {
    PanelContent content;
    std::vector<PanelContent> sharing;
    MapWindow window;
    /// Only its colours are set.
    ProjectView colours;

    [[nodiscard]] bool covers(const Order& view) const;
  };

  void draw();

  Order wanted_;
  Order ordered_;
  std::shared_ptr<const MapTile> tile_;
};

}  // namespace hiclens::ui
