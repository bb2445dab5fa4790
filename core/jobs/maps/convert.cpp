#include "jobs/maps/convert.hpp"

#include "io/cell_names.hpp"
#include "study/cells/derived_cells.hpp"

namespace hiclens {
namespace {

/// In the order of their names, which decides that of the pool's chromosomes.
CellEntry pool_of(const std::string& name, std::vector<CellEntry> cells) {
  std::ranges::sort(cells, natural_less, &CellEntry::name);
  return pooled_cell(name, std::move(cells));
}

std::vector<CellEntry> pools_by_label(Run& run) {
  if (run.study().project().labels.empty()) throw UserError("--pool-by-label needs --labels.");
  std::map<std::string, std::vector<CellEntry>> members;
  for (CellEntry& cell : run.cells()) {
    const std::string label = run.study().label_of(cell.name).label;
    members[label.empty() ? "unlabelled" : label].push_back(std::move(cell));
  }
  std::vector<CellEntry> pools;
  pools.reserve(members.size());
  for (auto& [label, cells] : members) pools.push_back(pool_of(label, std::move(cells)));
  return pools;
}

/// The window has mostly read it already.
CellEntry through_store(const SubjectPtr& subject, MapStore& store) {
  CellEntry entry = subject->entry;
  entry.load = [&store, subject](const Job& job) { return store.source(*subject, job); };
  return entry;
}

}  // namespace

Field& MapsOptions::declare_output(FieldList& fields) {
  return fields
      .output("output", output, "A .cool, .mcool, .scool or .tsv file, or a folder for one .cool a cell")
      .or_folder();
}

void MapsOptions::declare_pooling(FieldList& fields) {
  fields.add("pool", pool, "Sum the cells into one map").applies(subject.group.empty(), "without --group");
  fields.add("pool-by-label", pool_by_label, "Sum the cells of each label into one map")
      .applies(!pool && subject.group.empty(), "without --pool and --group");
  fields.add("match-depth", match_depth, "Thin each label's map to the depth of the shallowest")
      .applies(pool_by_label, "with --pool-by-label");
  subject.declare(fields);
}

CommonOptions::Uses MapsOptions::uses() const {
  return {.labels = pool_by_label || !subject.group.empty(), .seed = match_depth || subject.is_random()};
}

std::vector<CellEntry> MapsOptions::maps(Run& run) const {
  std::vector<CellEntry> found;
  if (!subject.group.empty()) {
    found = {through_store(run.groups({subject.group}).front(), run.store())};
  } else if (pool) {
    found = {pool_of(cell_name_of(output), run.cells())};
  } else if (pool_by_label) {
    found = match_depth ? depth_matched_cells(pools_by_label(run), seed) : pools_by_label(run);
  } else {
    found = run.cells(Run::Take::every_map);
    if (found.size() == 1) found = {through_store(run.study().subject(found.front().name), run.store())};
  }
  for (CellEntry& map : found) {
    if (subject.fraction < 1) map = thinned_cell(map, subject.fraction, seed);
  }
  return found;
}

void Convert::declare(FieldList& fields) {
  declare_output(fields).required();
  declare_pooling(fields);
  declare_common(fields, uses());
}

Report Convert::run(Run& run) const {
  return run_batch(conversion(maps(run), output, choice, subject.raw ? Values::raw : Values::stored),
                   "output", run);
}

}  // namespace hiclens
