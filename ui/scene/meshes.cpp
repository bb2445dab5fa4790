#include "scene/meshes.hpp"

#include <vtkCellArray.h>
#include <vtkPointData.h>
#include <vtkTubeFilter.h>
#include <vtkUnsignedCharArray.h>

namespace hiclens::ui {
namespace {

/// Points to a bead, and the sides of a tube: fewer where each bead gets few pixels.
std::pair<int, int> detail_for(std::size_t beads) {
  if (beads > 60'000) return {1, 4};
  return beads > 5000 ? std::pair(2, 5) : std::pair(5, 10);
}

Mesh tube_mesh(const Mesh& lines, float radius, int sides) {
  const vtkNew<vtkTubeFilter> tubes;
  tubes->SetInputData(lines);
  tubes->SetRadius(radius);
  tubes->SetNumberOfSides(sides);
  tubes->CappingOn();
  tubes->Update();
  return tubes->GetOutput();
}

/// A bead that stands alone becomes a short stub, since a tube needs two points.
std::vector<Strand> with_stubs(std::vector<Strand> strands, float length) {
  for (Strand& strand : strands) {
    if (strand.points.size() > 1) continue;
    strand.points.push_back(strand.points.front() + Point{length, 0, 0});
    strand.colours.push_back(strand.colours.front());
  }
  return strands;
}

}  // namespace

Mesh line_mesh(const std::vector<Strand>& strands) {
  const vtkNew<vtkPoints> points;
  const vtkNew<vtkCellArray> lines;
  const vtkNew<vtkUnsignedCharArray> colours;
  colours->SetNumberOfComponents(3);
  for (const Strand& strand : strands) {
    lines->InsertNextCell(static_cast<int>(strand.points.size()));
    for (const Point point : strand.points)
      lines->InsertCellPoint(points->InsertNextPoint(point.x, point.y, point.z));
    for (const QRgb colour : strand.colours)
      colours->InsertNextTuple3(qRed(colour), qGreen(colour), qBlue(colour));
  }
  Mesh mesh = Mesh::New();
  mesh->SetPoints(points);
  mesh->SetLines(lines);
  mesh->GetPointData()->SetScalars(colours);
  return mesh;
}

std::vector<ShapeMeshes> body_meshes(const Scene& scene) {
  std::vector<ShapeMeshes> meshes;
  for (const Shape& shape : scene.shapes) {
    const auto [steps, sides] = detail_for(shape.structure.size());
    const float radius = body_radius(scene.beads) * shape.spacing;
    const Mesh lines = line_mesh(strands_of(shape, 1));
    meshes.push_back({scene.beads
                          ? lines
                          : tube_mesh(line_mesh(with_stubs(strands_of(shape, steps), radius)), radius, sides),
                      radius, lines});
  }
  return meshes;
}

std::vector<ShapeMeshes> lit_meshes(const Scene& scene, const LitRegions& regions) {
  std::vector<ShapeMeshes> meshes(scene.shapes.size());
  for (auto own = meshes.begin(); const Shape& shape : scene.shapes) {
    ShapeMeshes& mesh = *own++;
    const std::vector<bool> lit = lit_beads(shape, regions);
    if (lit.empty()) continue;
    const auto [steps, sides] = detail_for(20 * std::count(lit.begin(), lit.end(), true));
    mesh.radius = lit_radius(scene.beads) * shape.spacing;
    const Mesh lines = line_mesh(scene.beads ? strands_of(shape, 1, lit)
                                             : with_stubs(strands_of(shape, steps, lit), mesh.radius));
    mesh.solid = scene.beads ? lines : tube_mesh(lines, mesh.radius, sides);
    mesh.other = scene.beads ? lines : tube_mesh(lines, mesh.radius + (rim_width * shape.spacing), sides);
  }
  return meshes;
}

}  // namespace hiclens::ui
