#include "study/project/project_file.hpp"

#include <cmath>
#include "base/error.hpp"
#include "base/files.hpp"
#include "io/json_forms.hpp"

namespace hiclens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProjectCell, name, files, member)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProjectSource, options, cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CellLabel, label, batch, others)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CellGroup, name, cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CellFilter, least_contacts, most_contacts, least_cis_share,
                                                excluded, only_viewed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Recipe, method, parameters, model_file, max_distance, region,
                                                within_labels, bulk_file)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProjectResult, output, recipe, resolution, cells, finished)
NLOHMANN_JSON_SERIALIZE_ENUM(PanelMode, {{PanelMode::single, "single"},
                                         {PanelMode::split, "split"},
                                         {PanelMode::difference, "difference"},
                                         {PanelMode::ratio, "ratio"}})
NLOHMANN_JSON_SERIALIZE_ENUM(TrackKind, {{TrackKind::insulation, "insulation"},
                                         {TrackKind::crane, "crane"},
                                         {TrackKind::boundary_share, "boundary-share"},
                                         {TrackKind::eigenvector, "eigenvector"},
                                         {TrackKind::ab_score, "ab-score"},
                                         {TrackKind::coverage, "coverage"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Locus, chromosome, row_chromosome, left, top, span,
                                                whole_genome)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bookmark, name, locus)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(MapRef, subject, is_group, method, fraction)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PanelSpec, first, mode, second, title)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FigureSettings, width_mm, height_mm, dpi, text_pt, title,
                                                with_key)
NLOHMANN_JSON_SERIALIZE_ENUM(StructureMethod,
                             {{StructureMethod::polymer, "polymer"}, {StructureMethod::max3d, "3dmax"}})
NLOHMANN_JSON_SERIALIZE_ENUM(StructureColour, {{StructureColour::position, "position"},
                                               {StructureColour::chromosome, "chromosome"},
                                               {StructureColour::insulation, "insulation"},
                                               {StructureColour::compartment, "compartment"},
                                               {StructureColour::uncertainty, "uncertainty"},
                                               {StructureColour::track, "track"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(StructurePlan, method, region, resolution, replicates, ploidy,
                                                blend, conversion, seed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(StructureRef, file, subject, is_group, plan, enhanced, recipe)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Camera, focus, towards_viewer, up, half_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(StructureView, shown, superposed, colour, colour_track, beads,
                                                lights_view, hidden, clipped, camera, in_figure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ProjectView, subject, is_group, locus, resolution, recipe,
                                                prefer_stored, panels, triangle, balanced, over_expected,
                                                colour_map, log_colours, shared_range, contrast, tracks,
                                                insulation_bins, overlay_insulation, outline_domains,
                                                annotations, gc_file, bookmarks, figure,
                                                mark_structural_zeros, structures, corrected, show_genes,
                                                marked_gene)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Project, sources, labels, groups, match_depth, filter,
                                                results, view, saved_as)

namespace {

namespace fs = std::filesystem;

constexpr std::string_view format_name = "HiCLens project";
constexpr int format_version = 1;
constexpr std::size_t largest_project = 256 << 20;
constexpr int deepest_nesting = 16;

fs::path folder_of(const fs::path& file) { return fs::absolute(file).lexically_normal().parent_path(); }

}  // namespace

void Project::for_each_path(const std::function<void(fs::path&)>& visit) {
  const auto unless_empty = [&](fs::path& path) {
    if (!path.empty()) visit(path);
  };
  for (ProjectSource& source : sources) {
    // A built-in assembly's name has no slash; a file's path, always.
    if (fs::path sizes = source.options.genome; sizes.has_parent_path()) {
      visit(sizes);
      source.options.genome = sizes.has_parent_path() ? sizes : "." / sizes;
    }
    unless_empty(source.options.bins_file);
    for (ProjectCell& cell : source.cells) std::ranges::for_each(cell.files, visit);
  }
  std::vector recipes{&view.recipe};
  for (ProjectResult& result : results) {
    visit(result.output);
    recipes.push_back(&result.recipe);
  }
  for (StructureRef& structure : view.structures.shown) {
    unless_empty(structure.file);
    recipes.push_back(&structure.recipe);
  }
  for (Recipe* recipe : recipes) {
    unless_empty(recipe->model_file);
    unless_empty(recipe->bulk_file);
  }
  unless_empty(view.structures.colour_track);
  unless_empty(view.gc_file);
  std::ranges::for_each(view.annotations, visit);
}

std::vector<fs::path> Project::inputs() const {
  std::vector<fs::path> files;
  Project{.sources = sources, .view = view}.for_each_path(
      [&](const fs::path& file) { files.push_back(file); });
  return files;
}

Project read_project(const fs::path& file) {
  const std::string text = read_bytes(file, largest_project);
  Project project;
  fs::path saved_in;
  try {
    const auto json = nlohmann::json::parse(text, [&](int depth, auto /*event*/, nlohmann::json& value) {
      if (depth > deepest_nesting) refuse_damaged(file, "it is nested too deeply");
      // A real number that is too large for a whole field has no defined conversion to it.
      if (value.is_number_float() && std::abs(value.get<double>()) > std::numeric_limits<int>::max())
        value = std::llround(std::clamp(value.get<double>(), -1e18, 1e18));
      return true;
    });
    if (json.at("format") != format_name)
      refuse_file(file, "this is not a HiCLens project", "Open a .hiclens file");
    if (json.at("version") != format_version) {
      refuse_file(file, "this project was saved by a later version of HiCLens", "Update HiCLens");
    }
    project = json;
    saved_in = json.at("folder").get<fs::path>();
  } catch (const nlohmann::json::exception&) {
    refuse_damaged(file, "it is not a whole HiCLens project");
  }
  for (const ProjectSource& source : project.sources) {
    if (std::ranges::any_of(source.cells, [](const ProjectCell& cell) { return cell.files.empty(); })) {
      refuse_damaged(file, "a cell has no file");
    }
  }
  const fs::path here = folder_of(file);
  project.for_each_path([&](fs::path& path) {
    // The data may have moved with the project, or stayed where it was.
    const fs::path moved = (here / path).lexically_normal();
    const fs::path stayed = (saved_in / path).lexically_normal();
    std::error_code unknown;
    path = !fs::exists(moved, unknown) && fs::exists(stayed, unknown) ? stayed : moved;
  });
  return project;
}

void write_project(const fs::path& file, Project project) {
  require_not_inputs({file}, project.inputs());
  const fs::path here = folder_of(file);
  project.for_each_path(
      [&](fs::path& path) { path = fs::absolute(path).lexically_normal().lexically_proximate(here); });
  Json json{{"format", format_name}, {"version", format_version}, {"folder", here}};
  json.update(Json(nlohmann::json(project)));
  write_file(file, json_text(json, 1) + "\n");
}

}  // namespace hiclens
