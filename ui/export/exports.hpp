#pragma once

// Each asks what it needs to know and then queues a job, so the user can go on browsing.

#include <QImage>

#include <functional>

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// The cell or group in view, enhanced or raw, as .cool, .mcool or .tsv.
void export_map(Workspace& workspace, QWidget* parent);

/// The enhanced panel's insulation and boundaries, for the whole genome.
void export_insulation(Workspace& workspace, QWidget* parent);

void export_cell_table(Workspace& workspace, QWidget* parent);

/// Asks for a PNG file's name.
void choose_picture_file(Workspace& workspace, QWidget* parent,
                         const std::function<void(const QString&)>& chosen);
void save_picture(Workspace& workspace, const QString& file, const QImage& picture);

}  // namespace hiclens::ui
