#include "io/cells/own_outputs.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace hiclens {
namespace {

bool was_made_from(const CellEntry& output, const CellEntry& input) {
  const Origin& origin = *output.origin;
  if (output.file() == input.file()) return false;
  if (origin.is_prediction && !(input.origin && input.origin->is_prediction)) return true;
  // Two outputs of one input can have its name and size too.
  if (input.origin && input.origin->has_input_of(origin)) return false;
  std::error_code unknown;
  return std::filesystem::file_size(input.file(), unknown) == origin.bytes;
}

}  // namespace

void drop_own_outputs(Catalog& catalog, const std::set<std::filesystem::path>& searched) {
  const auto may_be_output = [&](const CellEntry& cell) {
    return cell.origin && searched.contains(cell.file());
  };
  if (std::ranges::none_of(catalog.cells, may_be_output)) return;
  // One cell of each file, by the file's name.
  std::map<std::string, std::map<std::filesystem::path, const CellEntry*>> by_name;
  for (const CellEntry& cell : catalog.cells)
    by_name[cell.file().filename().string()].emplace(cell.file(), &cell);

  std::set<std::filesystem::path> outputs;
  for (const CellEntry& cell : catalog.cells) {
    if (!may_be_output(cell) || outputs.contains(cell.file())) continue;
    const auto is_its_input = [&](const auto& file) { return was_made_from(cell, *file.second); };
    if (std::ranges::any_of(by_name[cell.origin->file], is_its_input)) outputs.insert(cell.file());
  }
  if (outputs.empty()) return;
  std::erase_if(catalog.cells, [&](const CellEntry& cell) { return outputs.contains(cell.file()); });
  std::vector<std::string> names;
  names.reserve(outputs.size());
  for (const std::filesystem::path& file : outputs)
    names.push_back((file.parent_path().filename() / file.filename()).string());
  catalog.notes.push_back("Passed over, as HiCLens made them from these cells: " + listed(names, 3) + ".");
}

}  // namespace hiclens
