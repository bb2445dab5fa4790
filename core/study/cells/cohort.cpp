#include "study/cells/cohort.hpp"

#include <atomic>
#include <format>

#include "base/files.hpp"
#include "base/random.hpp"
#include "study/cells/subjects.hpp"

namespace hiclens {

Cohort::Cohort(std::vector<CellEntry> cells, std::map<std::string, std::string> labels, ImportOptions reading)
    : cells_(std::move(cells)), labels_(std::move(labels)), reading_(std::move(reading)) {
  id_ = next_id();
  std::erase_if(labels_, [](const auto& entry) { return entry.second.empty(); });
  std::map<std::string, std::size_t> sizes;
  for (std::size_t at = 0; const CellEntry& cell : cells_)
    numbers_[cell.name] = {at++, sizes[label_of(cell.name)]++};
}

std::string Cohort::fingerprint(bool labels) const {
  std::string text;
  for (const CellEntry& cell : cells_)
    text += std::format("{}\n{}\n", cell.fingerprint(), labels ? label_of(cell.name) : "");
  return hash_text(text);
}

SourcePtr Cohort::first_cell(const Job& job) const {
  for (const CellEntry& cell : cells_) {
    try {
      return cell.load(job);
    } catch (const UserError&) {
      if (&cell == &cells_.back()) throw;
    }
  }
  throw UserError("There are no cells.");
}

std::string Cohort::label_of(const std::string& cell) const {
  const auto found = labels_.find(cell);
  return found == labels_.end() ? "" : found->second;
}

std::optional<std::size_t> Cohort::number_of(const std::string& cell,
                                             const std::optional<std::string>& label) const {
  const auto found = numbers_.find(cell);
  return found == numbers_.end() ? std::nullopt : std::optional(found->second.at(label ? 1 : 0));
}

std::shared_ptr<const CellStack> Cohort::stack(Bp resolution, const std::optional<std::string>& label,
                                               const Job& job) const {
  return stacks_.get({resolution, label}, job, [&] {
    std::vector<const CellEntry*> members;
    for (const CellEntry& cell : cells_) {
      if (!label || label_of(cell.name) == *label) members.push_back(&cell);
    }
    const auto load = [&](std::size_t at, const Job& reading) {
      return members[at]->load(reading)->map(resolution, reading);
    };
    auto stack = std::make_shared<CellStack>(members.size(), load, job);
    std::vector<std::string> unused;
    for (std::size_t at = 0; at < members.size(); ++at) {
      if (!stack->problem(at).empty()) unused.push_back(members[at]->name);
    }
    if (!unused.empty())
      job.notice(
          std::format("Not used with the other cells, as they cannot be read on the same bins of {}: {}.",
                      format_bp(resolution), listed(unused, 5)));
    return stack;
  });
}

CellEntry entry_of_map(const std::string& name, const MapPtr& map) {
  return {.name = name,
          .files = {{}},
          .load = [source = source_of_map({.name = name}, map)](const Job& /*job*/) { return source; }};
}

}  // namespace hiclens
