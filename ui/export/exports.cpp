#include "export/exports.hpp"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include "base/files.hpp"
#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"
#include "io/cell_names.hpp"
#include "jobs/batch/batch.hpp"
#include "jobs/commands.hpp"
#include "model/descriptions.hpp"
#include "model/workspace.hpp"
#include "study/tracks/tracks.hpp"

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
                Layer layer, const Job& job) {
  CellEntry cell = source.subject->entry;
  cell.load = [&store, subject = source.subject](const Job& loading) {
    return store.source(*subject, loading);
  };
  if (source.kind == Kind::enhanced)
    return enhancement({cell}, file, choice, store.enhancer(source.recipe, job, source.cohort), layer);
  return conversion({cell}, file, choice, source.kind == Kind::raw ? Values::raw : Values::stored);
}

QComboBox* add_extent(FormDialog& dialog, const ViewState& view) {
  auto* extent = dialog.add("exportExtent", "Extent", new QComboBox(&dialog),
                            "A part has the same values as in the whole genome.");
  const Genome& genome = view.genome();
  extent->addItem("The whole genome", "");
  for (const Region& region : {genome.whole(view.columns().chromosome), view.columns()}) {
    const QString name = to_qt(format_region(genome, region));
    if (extent->findData(name) < 0) extent->addItem(name, name);
  }
  return extent;
}

}  // namespace

void queue_output(Workspace& workspace, const fs::path& file, const CommandPtr& command,
                  const std::function<std::string(const Job&)>& write, JobList::Kind kind) {
  const int id = workspace.jobs.add(
      "Save " + shown(file.filename()), kind,
      [file, write, project = workspace.project()](const Job& job) {
        require_not_inputs({file}, project.inputs());
        return write(job);
      },
      [&workspace](const std::string& report) { emit workspace.jobs.reported(to_qt(report)); });
  workspace.jobs.set_command(id, command);
}

void export_map(Workspace& workspace, QWidget* parent) {
  const ViewState& view = workspace.view;
  const std::array panels{view.source_of({}), view.current_source()};
  auto* dialog = new FormDialog(parent, "Export " + to_qt(view.settings().subject), "Save…");
  dialog->setObjectName("exportDialog");
  auto* values = dialog->add("exportValues", "Map", new QComboBox(dialog),
                             "An enhanced file also keeps the raw counts, in its column raw_count.");
  values->addItems({"Raw counts", view.shows_stored() ? "The stored result" : "Enhanced"});
  if (panels[1].cohort && find_method(panels[1].recipe.method).calls_zeros)
    values->addItem("Structural zeros");
  values->setCurrentIndex(1);
  auto* resolution = dialog->add("exportResolution", "Resolution", new QComboBox(dialog),
                                 "The map is enhanced at this bin size.");
  list_resolutions(*resolution, view.resolutions(), view.resolution());
  QComboBox* extent = add_extent(*dialog, view);
  auto* format = dialog->add("exportFormat", "Format", new QComboBox(dialog), "HiGlass needs .mcool.");
  format->addItem("Cooler (.cool)", ".cool");
  format->addItem("Cooler with zoom levels (.mcool)", ".mcool");
  format->addItem("Table of pixels (.tsv)", ".tsv");
  dialog->add_wide(plain_label(
      "Enhanced values are predicted contacts: loop callers and differential tests need the raw counts.",
      dialog, true));

  QObject::connect(dialog, &QDialog::accepted, parent, [=, &workspace] {
    PanelSource source = panels[std::min(values->currentIndex(), 1)];
    const Layer layer = values->currentIndex() > 1 ? Layer::structural_zeros : Layer::values;
    source.resolution = resolution->currentData().toLongLong();
    const MapChoice choice{source.resolution, extent->currentData().toString().toStdString()};
    choose_output(
        parent, "Save the map", suggested_name(source) + (layer == Layer::values ? "" : ".zeros"),
        format->currentData().toString(), [=, &workspace](const QString& name) {
          const fs::path file = to_path(name);
          const CommandPtr command =
              writing(map_command(workspace.experiment.project(), source, choice.region), file,
                      layer == Layer::values ? "-o" : "--zeros");
          queue_output(workspace, file, command, [=, &store = workspace.store](const Job& job) {
            return run_batch(batch_for(store, source, choice, file, layer, job), job).describe(file);
          });
        });
  });
  dialog->open();
}

void export_track(Workspace& workspace, QWidget* parent) {
  const ViewState& view = workspace.view;
  auto* dialog = new FormDialog(parent, "Export a track", "Save…");
  dialog->setObjectName("trackDialog");
  auto* panel =
      dialog->add("trackPanel", "Panel", new QComboBox(dialog), "Of a panel with two maps, the first.");
  std::vector<PanelSource> sources;
  for (const PanelSpec& spec : view.settings().panels) {
    if (!view.content_of(spec) || spec.first.method == MapRef::distances) continue;
    sources.push_back(view.source_of(spec.first));
    panel->addItem(panel_title(view, spec));
  }
  panel->setCurrentIndex(panel->count() - 1);
  dialog->accept_button()->setEnabled(!sources.empty());
  auto* kind = dialog->add("trackKind", "Track", new QComboBox(dialog),
                           "With the window and the GC track of the Display pane.");
  for (const TrackName& track : track_names()) kind->addItem(track.label);
  QComboBox* extent = add_extent(*dialog, view);
  auto* format =
      dialog->add("trackFormat", "Format", new QComboBox(dialog), "Genome browsers read bedGraph and BED.");
  const auto list_formats = [kind, format] {
    format->clear();
    format->addItem("Values (.bedGraph)", ".bedGraph");
    format->addItem("Table (.tsv)", ".tsv");
    if (calls_boundaries(static_cast<TrackKind>(kind->currentIndex())))
      format->addItem("Boundaries (.bed)", ".bed");
  };
  QObject::connect(kind, &QComboBox::currentIndexChanged, dialog, list_formats);
  list_formats();

  QObject::connect(dialog, &QDialog::accepted, parent, [=, &workspace, settings = view.settings()] {
    const TrackRequest request{.source = sources[panel->currentIndex()],
                               .kind = static_cast<TrackKind>(kind->currentIndex()),
                               .window = settings.insulation_bins,
                               .gc_file = settings.gc_file};
    choose_output(
        parent, "Save the track", suggested_name(request.source) + "." + name_of(request.kind).name,
        format->currentData().toString(),
        [&workspace, request, region = extent->currentData().toString().toStdString()](const QString& name) {
          const CommandPtr command =
              writing(track_command(workspace.experiment.project(), request, region), to_path(name));
          queue_output(workspace, to_path(name), command, [=, &store = workspace.store](const Job& job) {
            write_track(to_path(name), store, request, region, job);
            return "Wrote " + name.toStdString() + ".";
          });
        });
  });
  dialog->open();
}

void export_table(Workspace& workspace, QWidget* parent, const QString& name,
                  const std::function<void(const fs::path&)>& write, const CommandPtr& command,
                  const char* option) {
  choose_output(parent, "Save the table", name, ".tsv", [=, &workspace](const QString& chosen) {
    queue_output(workspace, to_path(chosen), writing(command, to_path(chosen), option),
                 [write, file = to_path(chosen)](const Job&) {
                   write(file);
                   return "Wrote " + file.string() + ".";
                 });
  });
}

void export_cell_table(Workspace& workspace, QWidget* parent) {
  std::vector<SurveyedCell> cells;
  std::vector<std::string> names;
  for (int row = 0; row < workspace.table.rowCount(); ++row) {
    const Subject& cell = workspace.table.cell_at(row);
    cells.push_back({cell.entry, cell.info, cell.summary});
    names.push_back(cell.name());
  }
  export_table(
      workspace, parent, "cells",
      [cells, labels = workspace.experiment.project().labels](const fs::path& file) {
        write_cell_table(file, cells, labels);
      },
      cell_table_command(workspace.experiment.project(), names));
}

}  // namespace hiclens::ui
