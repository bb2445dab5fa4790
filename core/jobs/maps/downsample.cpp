#include "jobs/maps/downsample.hpp"

#include "jobs/batch/batch.hpp"

namespace hiclens {

void Downsample::declare(FieldList& fields) {
  fields.output("output", output, "A .cool, .mcool, .scool or .tsv file, or a folder for one .cool a cell")
      .or_folder()
      .required();
  fields.output("rest", rest, "Write the contacts that were not kept here").or_folder();
  fields.add("fraction", thinning.fraction, "Keep each contact with this chance").within(1e-9, 1);
  fields.add("contacts", thinning.contacts, "Or keep exactly this many contacts off the diagonal")
      .within(1, 1e15)
      .applies(thinning.fraction == 0, "without --fraction");
  declare_common(fields, {.seed = true});
}

Report Downsample::run(Run& run) const {
  if (thinning.fraction == 0 && thinning.contacts == 0)
    throw UserError("Say how much to keep, with --fraction or --contacts.");
  const std::vector<CellEntry> all = run.cells(Run::Take::every_map);
  const Batch others = downsampling(all, rest, choice, thinning, seed, true);
  if (!rest.empty()) check_output(others);
  Report report = run_batch(downsampling(all, output, choice, thinning, seed, false), "output", run);
  if (!rest.empty()) report.outcome += "\n" + run_batch(others, "rest", run).outcome;
  return report;
}

}  // namespace hiclens
