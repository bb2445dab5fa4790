#pragma once

#include "maps/map_panel.hpp"
#include "plot/figure_plot.hpp"

namespace hiclens::ui {

class Portraits;

using MapPanels = std::vector<std::unique_ptr<MapPanel>>;

/// The view's linked panels, under a heading and above a key.
class MapCanvas : public FigurePlot {
  Q_OBJECT

 public:
  MapCanvas(Workspace& workspace, QWidget* parent, std::optional<FigureSettings> figure = std::nullopt);
  /// Hides first, so that the events of hiding reach event filters while its panels still exist.
  ~MapCanvas() override;

  [[nodiscard]] const MapPanels& panels() const { return panels_; }
  [[nodiscard]] bool is_busy() const override;
  [[nodiscard]] QStringList failures() const override;
  /// What must be said of the 3D view in it, once that is drawn.
  [[nodiscard]] QString further_methods() const override;

 signals:
  /// Its panels are new, and all items on it are gone.
  void rebuilt();

 protected:
  void rebuild() override;
  void arrange() override;
  void showEvent(QShowEvent* event) override;

 private:
  /// All that decides which elements there are.
  struct Structure {
    std::size_t panels = 0;
    std::vector<TrackKind> tracks;
    std::vector<std::filesystem::path> annotations;
    bool overlay = false;
    bool outline = false;

    bool operator==(const Structure&) const = default;
  };

  [[nodiscard]] Structure wanted_structure() const;
  [[nodiscard]] std::vector<PanelContent> contents() const;
  [[nodiscard]] std::vector<PanelContent> sharing_range_with(const PanelSpec& panel) const;
  [[nodiscard]] bool has_shared_bar() const;
  [[nodiscard]] std::vector<const Feed*> feeds() const;
  void follow_view();
  void fit_row(std::size_t row);
  void refresh();

  Workspace& workspace_;
  Structure structure_;
  AnnotationFeeds annotations_;
  MapPanels panels_;
  QCPTextElement* heading_ = nullptr;
  QCPTextElement* key_ = nullptr;
  /// Only in a figure that has the 3D view beside its maps.
  std::unique_ptr<Portraits> portraits_;
  QCPLayoutElement* portrait_frame_ = nullptr;
};

}  // namespace hiclens::ui
