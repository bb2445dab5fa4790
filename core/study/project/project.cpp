#include "study/project/project.hpp"

#include <algorithm>

namespace hiclens {

namespace fs = std::filesystem;

void Project::for_each_path(const std::function<void(fs::path&)>& visit) {
  const auto unless_empty = [&](fs::path& path) {
    if (!path.empty()) visit(path);
  };
  for (ProjectSource& source : sources) {
    // A built-in assembly's name has no slash; a file's path, always.
    if (fs::path sizes = source.options.genome; sizes.has_parent_path()) {
      visit(sizes);
      source.options.genome = (sizes.has_parent_path() ? sizes : "." / sizes).string();
    }
    unless_empty(source.options.bins_file);
    for (ProjectCell& cell : source.cells) std::ranges::for_each(cell.files, visit);
  }
  std::vector recipes{&view.recipe};
  const auto visit_files = [&](SavedJob& job) {
    for (auto& [option, files] : job.files) std::ranges::for_each(files, unless_empty);
  };
  for (SavedBatch& batch : batches) visit_files(batch.job);
  for (SavedResult& result : results) visit_files(result.job);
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

}  // namespace hiclens
