#pragma once

#include <QString>

#include <functional>
#include <memory>

#include "study/project/project_view.hpp"

class QWidget;

namespace hiclens::ui {

class FigurePlot;
struct Workspace;

using FigureMaker = std::function<std::unique_ptr<FigurePlot>(const FigureSettings&)>;

/// Previews what `make` draws at a chosen size, and saves or copies it. `methods` says what was done.
void export_figure(Workspace& workspace, QWidget* parent, const QString& methods, const FigureMaker& make);

/// The same for the panels in view, with their titles and the preset for the ScHiCEDRN comparison.
void export_figure(Workspace& workspace, QWidget* parent);

}  // namespace hiclens::ui
