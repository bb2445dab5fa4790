#include "panes/structure/structure_exports.hpp"

#include <QBuffer>

#include "base/files.hpp"
#include "common/controls.hpp"
#include "common/prompts.hpp"
#include "export/figure_dialog.hpp"
#include "forms/window_jobs.hpp"
#include "io/cell_names.hpp"
#include "io/structures/structure_files.hpp"
#include "jobs/declare/command.hpp"
#include "scene/portrait.hpp"
#include "study/maps/structures.hpp"

namespace hiclens::ui {
namespace {

constexpr int picture_side = 3000;

QString suggested_name(const Workspace& workspace, std::size_t which = 0) {
  const StructureRef& shown = workspace.view.settings().structures.shown.at(which);
  return shown.file.empty() ? to_qt(path_safe_name(shown.subject)) : "structure";
}

void save_structure(Workspace& workspace, QWidget* parent, const QString& suffix, std::size_t which) {
  choose_output(
      parent, "Save the structure", suggested_name(workspace, which), suffix,
      [&workspace, request = workspace.view.structures().at(which)](const QString& name) {
        const auto write = [&store = workspace.store, request, file = to_path(name)](const Job& job) {
          write_structure(file, *compute_structure(store, *request, {}, job));
        };
        BuildStructure same = BuildStructure::of(*request);
        same.output = to_path(name);
        queue_output(workspace, same.output, command_for(same, workspace.experiment.study()), write);
      });
}

void choose_structure(Workspace& workspace, QWidget* parent, const QString& suffix) {
  const auto saving = [=, &workspace](std::size_t which) {
    return [=, &workspace] { save_structure(workspace, parent, suffix, which); };
  };
  if (workspace.view.structures().size() == 1) {
    saving(0)();
  } else {
    ask(parent, "Which of the two structures?",
        {{"The left one", saving(0)}, {"The right one", saving(1)}, {"Cancel", {}}});
  }
}

void write_picture(const std::filesystem::path& file, const Portraits::Drawn& drawn, QFont font) {
  font.setPixelSize(picture_side / 45);
  const int width = picture_side * drawn.scene.views();
  QImage image(
      width,
      picture_side + (2 * font.pixelSize()) + drawn.scene.legend.height(font, width) + font.pixelSize(),
      QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  painter.setFont(font);
  drawn.paint(painter, image.rect());
  painter.end();
  QBuffer bytes;
  image.save(&bytes, "png");
  write_file(file, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

void save_picture(Workspace& workspace, QWidget* parent) {
  choose_output(parent, "Save the picture", suggested_name(workspace), ".png",
                [&workspace, draw = Portraits::drawing(workspace.view, picture_side),
                 font = parent->font()](const QString& name) {
                  const auto write = [=, &store = workspace.store, file = to_path(name)](const Job& job) {
                    write_picture(file, draw(store, job), font);
                  };
                  queue_output(workspace, to_path(name), nullptr, write);
                });
}

}  // namespace

void add_structure_exports(QMenu* menu, Workspace& workspace, QWidget* parent) {
  add_item(menu, "structurePicture", "Picture (.png)…",
           [&workspace, parent] { save_picture(workspace, parent->window()); });
  add_item(menu, "structureFigure", "Figure with the maps…", [&workspace, parent] {
    if (!workspace.view.subject()) return;
    workspace.view.change([](ProjectView& view) { view.structures.in_figure = true; });
    export_figure(workspace, parent->window());
  });
  menu->addSeparator();
  for (const auto& [label, suffix] :
       {std::pair("Coordinates (.3dg)…", ".3dg"), {"PDB (.pdb)…", ".pdb"}, {"mmCIF (.cif)…", ".cif"}}) {
    add_item(menu, QString("structure") + suffix, label,
             [&workspace, parent, suffix] { choose_structure(workspace, parent->window(), suffix); });
  }
}

}  // namespace hiclens::ui
