#include "export/exports.hpp"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include "base/files.hpp"
#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"
#include "forms/window_jobs.hpp"
#include "io/cell_names.hpp"
#include "jobs/batch/batch.hpp"
#include "jobs/declare/command.hpp"
#include "jobs/info/info.hpp"
#include "jobs/maps/enhance.hpp"
#include "jobs/tracks/write_track.hpp"
#include "model/descriptions.hpp"
#include "model/workspace.hpp"
#include "study/tracks/tracks.hpp"

namespace hiclens::ui {
namespace {

namespace fs = std::filesystem;

/// "cell_7.lens.40kb"
QString suggested_name(const MapSpec& source) {
  const std::string stored_or_raw = source.is<StoredPrediction>() ? "stored" : "raw";
  const std::string what = source.enhanced() != nullptr ? source.enhanced()->recipe.method : stored_or_raw;
  return to_qt(path_safe_name(source.subject->entry.name) + "." + what + ".") +
         to_qt(format_bp(source.resolution)).remove(' ');
}

AnyJob map_job(const MapSpec& map, const MapChoice& choice, const fs::path& file, Layer layer) {
  Enhance job;
  set_options_for(map, job.cells, job.subject, job.recipe);
  job.choice = choice;
  (layer == Layer::values ? job.output : job.zeros) = file;
  if (map.enhanced() == nullptr) return Convert{static_cast<const MapsOptions&>(job)};
  // A part has the values that the window shows.
  if (job.recipe.region.empty() && !choice.region.empty()) job.recipe.region = "all";
  return job;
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

void export_map(Workspace& workspace, QWidget* parent) {
  const ViewState& view = workspace.view;
  const std::array panels{view.source_of({}), view.current_source()};
  auto* dialog = new FormDialog(parent, "Export " + to_qt(view.settings().subject), "Save…");
  dialog->setObjectName("exportDialog");
  auto* values = dialog->add("exportValues", "Map", new QComboBox(dialog),
                             "An enhanced file also keeps the raw counts, in its column raw_count.");
  values->addItems({"Raw counts", view.shows_stored() ? "The stored result" : "Enhanced"});
  if (panels[1].cohort() && find_method(panels[1].enhanced()->recipe.method).calls_zeros)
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
    MapSpec source = panels[std::min(values->currentIndex(), 1)];
    const Layer layer = values->currentIndex() > 1 ? Layer::structural_zeros : Layer::values;
    source.resolution = resolution->currentData().toLongLong();
    const MapChoice choice{source.resolution, extent->currentData().toString().toStdString()};
    choose_output(parent, "Save the map", suggested_name(source) + (layer == Layer::values ? "" : ".zeros"),
                  format->currentData().toString(), [=, &workspace](const QString& name) {
                    const fs::path file = to_path(name);
                    queue_job(workspace, parent, "Save " + shown(file.filename()),
                              map_job(source, choice, file, layer));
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
  std::vector<MapSpec> sources;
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
    const MapSpec& map = sources[panel->currentIndex()];
    WriteTrack job;
    set_options_for(map, job.cells, job.subject, job.recipe);
    job.kind = static_cast<TrackKind>(kind->currentIndex());
    job.choice = {map.resolution, extent->currentData().toString().toStdString()};
    job.window = settings.insulation_bins * map.resolution;
    job.balanced = map.is_balanced();
    job.gc_file = settings.gc_file;
    choose_output(parent, "Save the track", suggested_name(map) + "." + name_of(*job.kind).name,
                  format->currentData().toString(), [&workspace, parent, job](const QString& name) {
                    WriteTrack placed = job;
                    placed.output = to_path(name);
                    queue_job(workspace, parent, "Save " + shown(placed.output.filename()), placed);
                  });
  });
  dialog->open();
}

void export_cell_table(Workspace& workspace, QWidget* parent) {
  std::vector<SurveyedCell> cells;
  std::vector<std::string> names;
  for (int row = 0; row < workspace.table.rowCount(); ++row) {
    const Subject& cell = workspace.table.cell_at(row);
    cells.push_back({cell.entry, cell.info, cell.summary});
    names.push_back(cell.name());
  }
  choose_output(parent, "Save the table", "cells", ".tsv", [&workspace, cells, names](const QString& name) {
    Info job;
    job.cells = names;
    job.output = to_path(name);
    // In the order in which the table is sorted.
    queue_output(workspace, job.output, command_for(job, workspace.experiment.study()),
                 [cells, file = job.output, labels = workspace.experiment.project().labels](
                     const Job& /*job*/) { write_cell_table(file, cells, labels); });
  });
}

}  // namespace hiclens::ui
