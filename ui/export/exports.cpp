#include "export/exports.hpp"

#include <QBuffer>
#include <QComboBox>
#include <QLabel>

#include "base/files.hpp"
#include "common/form_dialog.hpp"
#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "io/cell_names.hpp"
#include "model/workspace.hpp"
#include "tasks/batch.hpp"
#include "tasks/insulation_table.hpp"

namespace hiclens::ui {
namespace {

namespace fs = std::filesystem;
using Kind = PanelSource::Kind;

/// "cell_7.lens.40kb"
QString suggested_name(const PanelSource& source) {
  const std::string what = source.kind == Kind::raw      ? "raw"
                           : source.kind == Kind::stored ? "stored"
                                                         : source.recipe.method;
  return to_qt(path_safe_name(source.subject->entry.name) + "." + what + ".") +
         to_qt(format_bp(source.resolution)).remove(' ');
}

Batch batch_for(MapStore& store, const PanelSource& source, const MapChoice& choice, const fs::path& file,
                const Job& job) {
  CellEntry cell = source.subject->entry;
  cell.load = [&store, subject = source.subject](const Job& loading) {
    return store.source(*subject, loading);
  };
  if (source.kind == Kind::enhanced)
    return enhancement({cell}, file, choice, store.enhancer(source.recipe, job));
  return conversion({cell}, file, choice, source.kind == Kind::raw ? Values::raw : Values::stored);
}

/// A job that writes `file`, unless that is one of the open inputs. `write` returns its report.
void queue_output(Workspace& workspace, const fs::path& file,
                  const std::function<std::string(const Job&)>& write) {
  workspace.jobs.add(
      "Save " + shown(file.filename()), JobList::Kind::writing,
      [file, write, project = workspace.project()](const Job& job) {
        require_not_inputs({file}, project.inputs());
        return write(job);
      },
      [&workspace](const std::string& report) { emit workspace.jobs.reported(to_qt(report)); });
}

}  // namespace

void export_map(Workspace& workspace, QWidget* parent) {
  const ViewState& view = workspace.view;
  const std::vector<PanelSource> panels = view.panels();
  auto* dialog = new FormDialog(parent, "Export " + to_qt(view.settings().subject), "Save…");
  dialog->setObjectName("exportDialog");
  auto* values = dialog->add("exportValues", "Map", new QComboBox(dialog),
                             "An enhanced file also keeps the raw counts, in its column raw_count.");
  values->addItems({"Raw counts", view.shows_stored() ? "The stored result" : "Enhanced"});
  values->setCurrentIndex(1);
  auto* resolution = dialog->add("exportResolution", "Resolution", new QComboBox(dialog),
                                 "The map is enhanced at this bin size.");
  list_resolutions(*resolution, view.resolutions(), view.resolution());
  auto* extent = dialog->add("exportExtent", "Extent", new QComboBox(dialog),
                             "A part has the same values as in the whole genome.");
  const Genome& genome = *view.info().genome;
  extent->addItem("The whole genome", "");
  for (const Region& region : {genome.whole(view.region().chromosome), view.region()}) {
    const QString name = to_qt(format_region(genome, region));
    if (extent->findData(name) < 0) extent->addItem(name, name);
  }
  auto* format = dialog->add("exportFormat", "Format", new QComboBox(dialog), "HiGlass needs .mcool.");
  format->addItem("Cooler (.cool)", ".cool");
  format->addItem("Cooler with zoom levels (.mcool)", ".mcool");
  format->addItem("Table of pixels (.tsv)", ".tsv");
  dialog->add_wide(plain_label(
      "Enhanced values are predicted contacts: loop callers and differential tests need the raw counts.",
      dialog, true));

  QObject::connect(dialog, &QDialog::accepted, parent, [=, &workspace] {
    PanelSource source = panels[values->currentIndex()];
    source.resolution = resolution->currentData().toLongLong();
    const MapChoice choice{source.resolution, extent->currentData().toString().toStdString()};
    choose_output(parent, "Save the map", suggested_name(source), format->currentData().toString(),
                  [=, &workspace](const QString& name) {
                    const fs::path file = to_path(name);
                    queue_output(workspace, file, [=, &store = workspace.store](const Job& job) {
                      return run_batch(batch_for(store, source, choice, file, job), job).describe(file);
                    });
                  });
  });
  dialog->open();
}

void export_insulation(Workspace& workspace, QWidget* parent) {
  const PanelSource source = workspace.view.panels().back();
  const Bp window = workspace.view.settings().insulation_bins * source.resolution;
  choose_output(parent, "Save insulation and boundaries", suggested_name(source) + ".insulation", ".tsv",
                [=, &workspace](const QString& name) {
                  const fs::path file = to_path(name);
                  queue_output(workspace, file, [=, &store = workspace.store](const Job& job) {
                    const std::size_t boundaries =
                        write_insulation(file, *store.panel(source, job.quiet()), window, "", {}, job);
                    return "Wrote " + file.string() + ". Boundaries: " + std::to_string(boundaries) + ".";
                  });
                });
}

void export_cell_table(Workspace& workspace, QWidget* parent) {
  choose_output(parent, "Save the cell table", "cells", ".tsv", [&workspace](const QString& name) {
    std::vector<SurveyedCell> cells;
    for (int row = 0; row < workspace.table.rowCount(); ++row) {
      const Experiment::Cell& cell = workspace.table.cell_at(row);
      cells.push_back({cell.subject->entry, cell.info, cell.subject->summary});
    }
    const fs::path file = to_path(name);
    queue_output(workspace, file, [=, labels = workspace.experiment.project().labels](const Job&) {
      write_cell_table(file, cells, labels);
      return "Wrote " + counted(static_cast<double>(cells.size()), "cell") + " to " + file.string() + ".";
    });
  });
}

void choose_picture_file(Workspace& workspace, QWidget* parent,
                         const std::function<void(const QString&)>& chosen) {
  choose_output(parent, "Save the picture", suggested_name(workspace.view.panels().back()), ".png", chosen);
}

void save_picture(Workspace& workspace, const QString& file, const QImage& picture) {
  // It takes a moment, so it does not wait behind a batch.
  workspace.jobs.add(
      "Save " + shown(to_path(file).filename()), JobList::Kind::opening,
      [path = to_path(file), picture, project = workspace.project()](const Job&) {
        require_not_inputs({path}, project.inputs());
        QBuffer png;
        picture.save(&png, "PNG");
        write_file(path, {png.data().constData(), static_cast<std::size_t>(png.size())});
        return "Wrote " + shown(path) + ".";
      },
      [&workspace](const QString& report) { emit workspace.jobs.reported(report); });
}

}  // namespace hiclens::ui
