#include "study/project/project_file.hpp"

#include <cmath>
#include <format>
#include "base/error.hpp"
#include "base/files.hpp"
#include "io/json_forms.hpp"
#include "study/project/migration.hpp"
#include "study/project/stored_forms.hpp"

namespace hiclens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProjectCell, name, files, member)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProjectSource, options, cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CellLabel, label, batch, others)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CellGroup, name, cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CellFilter, least_contacts, most_contacts, least_cis_share,
                                                excluded, only_viewed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedJob, command, options, files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedBatch, job, finished)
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
                                                batches, view, saved_as)

namespace {

namespace fs = std::filesystem;

constexpr std::string_view format_name = "HiCLens project";
constexpr int format_version = 2;
constexpr std::size_t largest_project = 1 << 30;
constexpr int deepest_nesting = 16;

fs::path folder_of(const fs::path& file) { return fs::absolute(file).lexically_normal().parent_path(); }

/// Refuses nesting that would overflow the stack. A real number that is too large for a whole field has no
/// defined conversion to it, so it is made whole here.
void check_values(SortedJson& json, const fs::path& file, int depth = 0) {
  if (depth > deepest_nesting) refuse_damaged(file, "it is nested too deeply");
  if (json.is_number_float() && std::abs(json.get<double>()) > std::numeric_limits<int>::max())
    json = std::llround(std::clamp(json.get<double>(), -1e18, 1e18));
  if (!json.is_structured()) return;
  for (SortedJson& part : json) check_values(part, file, depth + 1);
}

/// One line for each, since they can hold millions of numbers.
std::string results_text(const std::vector<SavedResult>& results) {
  std::string text;
  for (const SavedResult& result : results) {
    text += text.empty() ? "\n  " : ",\n  ";
    text += std::format(R"({{"job":{},"key":{},"value":{}}})", compact_text(result.job),
                        compact_text(result.key), *result.value);
  }
  return "[" + text + "\n ]";
}

}  // namespace

Project read_project(const fs::path& file) {
  const std::string text = read_bytes(file, largest_project);
  Project project;
  fs::path saved_in;
  try {
    SortedJson json = SortedJson::parse(text);
    check_values(json, file);
    if (json.at("format") != format_name)
      refuse_file(file, "this is not a HiCLens project", "Open a .hiclens file");
    if (json.at("version") == 1) migrate_from_version_1(json);
    if (json.at("version") != format_version) {
      refuse_file(file, "this project was saved by a later version of HiCLens", "Update HiCLens");
    }
    project = json;
    for (const SortedJson& result : json.at("results"))
      project.results.push_back({result.at("job"), result.at("key"),
                                 std::make_shared<std::string>(compact_text(result.at("value")))});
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
  SortedJson json = project;
  json.update({{"format", format_name}, {"version", format_version}, {"folder", here}});
  std::string text = json.dump(1, ' ', false, SortedJson::error_handler_t::replace);
  text.insert(text.rfind('\n'), ",\n \"results\": " + results_text(project.results));
  if (text.size() >= largest_project)
    refuse_file(file, "the project would be larger than 1 GB", "Close a 3D structure with many replicates");
  write_file(file, text + "\n");
}

}  // namespace hiclens
