#pragma once

// A scene as VTK's geometry. It is made by workers, which share none of it until it is done.

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include <vector>

#include "scene/scene.hpp"

namespace hiclens::ui {

using Mesh = vtkSmartPointer<vtkPolyData>;

/// What is drawn of one shape, or of the part of it that is lit.
struct ShapeMeshes {
  /// Tubes or, for beads, their centres with `radius`.
  Mesh solid;
  float radius = 0;
  /// For the whole shape, plain lines to stand in while it moves; for a lit part, its rim.
  Mesh other;
};

/// One for each shape.
[[nodiscard]] std::vector<ShapeMeshes> body_meshes(const Scene& scene);
/// Null where nothing is lit.
[[nodiscard]] std::vector<ShapeMeshes> lit_meshes(const Scene& scene, const LitRegions& regions);
/// Lines through the strands' points, with their colours.
[[nodiscard]] Mesh line_mesh(const std::vector<Strand>& strands);

}  // namespace hiclens::ui
