#include "jobs/batch/batch.hpp"

#include <format>

#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/random.hpp"
#include "base/stopwatch.hpp"
#include "contacts/pooling.hpp"
#include "io/cell_names.hpp"
#include "io/cooler/cooler_reader.hpp"
#include "jobs/batch/map_writer.hpp"
#include "jobs/declare/visitors.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

std::string run_key(const Batch& batch, const CellEntry& cell) {
  const std::string key =
      std::format("{} {} {} {}", version(), batch.settings, batch.seed, cell.fingerprint());
  return hash_text(key);
}

SourcePtr open_part(const fs::path& file) { return read_cooler(file, {}, {.takes_zeros = true}, {}); }

Json provenance_in(const ContactSource& part) { return Json::parse(part.info().metadata, nullptr, false); }

/// Nothing unless `file` is a cell that a batch wrote.
std::optional<std::string> run_key_in(const fs::path& file) {
  if (std::error_code unknown; !fs::exists(file, unknown)) return std::nullopt;
  try {
    const Json provenance = provenance_in(*open_part(file));
    if (provenance.is_object() && provenance.value("run_key", Json()).is_string())
      return provenance["run_key"];
  } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): then it is not ours
  }
  return std::nullopt;
}

/// Of an .scool, for its time left.
constexpr double seconds_to_merge_cell = 1.5e-3;

/// A run that will take longer says so at its start.
constexpr double long_run_seconds = 90;

MapContent content_of(const Batch& batch, const CellEntry& cell, ImportReport& report, const Job& job) {
  const SourcePtr source = cell.load(job.part(0, 0.5));
  report = source->info().report;
  MapContent content = batch.step(*source, cell.name, job.part(0.5, 1));
  content.provenance["cell"] = cell.name;
  content.provenance["seed"] = batch.seed;
  if (!batch.options.is_null()) content.provenance["options"] = batch.options;
  add_origin(content.provenance, cell.file());
  if (const auto each =
          &cell == &batch.cells.front() && content.seconds ? content.seconds(job.quiet()) : std::nullopt) {
    const double seconds = *each * static_cast<double>(batch.cells.size()) / job.together().threads();
    if (seconds > long_run_seconds) job.notice("This will take about " + format_duration(seconds) + ".");
  }
  return content;
}

void move_onto_genome(const fs::path& file, const GenomePtr& genome, const Job& job) {
  const SourcePtr part = open_part(file);
  MapContent content = stored_content(*part, {}, Values::stored, job);
  content.provenance = provenance_in(*part);
  CoolerContent& map = content.map;
  const Bins own = map.values->bins();
  map.values = onto_genome(map.values, genome, job);
  if (map.raw_counts) map.raw_counts = onto_genome(map.raw_counts, genome, job);
  if (map.visibility)
    map.visibility = visibility_of(map, usable_on(map.visibility->usable(), own, map.values->bins()), job);
  write_map(file, content, job);
}

/// An .scool has one set of bins: that of the first cell, with any chromosomes that others add.
void assemble(const Batch& batch, const std::vector<fs::path>& parts, BatchResult& result, const Job& job) {
  constexpr double opening_share = 0.5;
  GenomePtr genome;
  Bp resolution = 0;
  Json provenance;
  std::vector<fs::path> fitting;
  std::vector<GenomePtr> genomes;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    job.progress(opening_share * static_cast<double>(at) / static_cast<double>(parts.size()));
    if (parts[at].empty()) continue;
    const SourcePtr part = open_part(parts[at]);
    if (!genome) {
      genome = part->info().genome;
      resolution = part->own_resolution();
      provenance = provenance_in(*part);
    }
    try {
      if (part->own_resolution() != resolution)
        throw UserError("its bins are not " + format_bp(resolution) + " like the others'");
      genome = merged_genome(genome, *part->info().genome);
      fitting.push_back(parts[at]);
      genomes.push_back(part->info().genome);
    } catch (const UserError& error) {
      const fs::path file = batch.cells[at].file();
      result.problems.push_back(
          {file, about_file(file, error.what(), "An .scool needs one assembly and one resolution")});
      --result.written;
    }
  }
  for (std::size_t at = 0; at < fitting.size(); ++at) {
    if (genomes[at]->chromosomes() != genome->chromosomes())
      move_onto_genome(fitting[at], genome, job.quiet());
  }
  for (const char* of_one_cell :
       {"input", "cell", "input_layout", "dropped", "run_key", "structural_zeros", "made_from"})
    provenance.erase(of_one_cell);
  assemble_scool(batch.output, fitting, json_text(provenance), job.part(opening_share, 1));
}

/// Writes each cell as a .cool file in one folder.
class PartWriter {
 public:
  /// `replaces_others`: whether a file of a cell's name that no batch wrote may be replaced.
  PartWriter(const Batch& batch, const fs::path& folder, bool replaces_others)
      : batch_(batch), replaces_others_(replaces_others) {
    std::vector<fs::path> inputs;
    for (const CellEntry& cell : batch.cells) {
      parts_.push_back(folder / (file_stem_for(cell.name) + ".cool"));
      inputs.insert(inputs.end(), cell.files.begin(), cell.files.end());
    }
    require_not_inputs(parts_, inputs);
    if (std::error_code error; !fs::create_directory(folder, error) && error) refuse_write(folder, error);
    remove_drafts(parts_);
  }

  /// Returns each cell's finished file, or an empty path for one that failed.
  std::vector<fs::path> write(BatchResult& result, const Job& job) && {
    std::vector<BatchResult> outcomes(parts_.size());
    job.for_each_part(parts_.size(),
                      [&](std::size_t at, const Job& part) { outcomes[at] = write_or_report(at, part); });
    for (const BatchResult& one : outcomes) {
      result.written += one.written;
      result.reused += one.reused;
      result.unreliable_zeros += one.unreliable_zeros;
      result.problems.insert(result.problems.end(), one.problems.begin(), one.problems.end());
      result.not_enhanced.insert(result.not_enhanced.end(), one.not_enhanced.begin(), one.not_enhanced.end());
      result.import.add(one.import);
    }
    return std::move(parts_);
  }

 private:
  [[nodiscard]] BatchResult write_cell(const CellEntry& cell, const fs::path& file, const Job& job) const {
    const std::string key = run_key(batch_, cell);
    const std::optional<std::string> earlier = run_key_in(file);
    if (earlier == key) return {.written = 1, .reused = 1};
    if (std::error_code unknown; !earlier && !replaces_others_ && fs::exists(file, unknown))
      throw WriteError(about_file(file, "HiCLens did not write it, and needs its name", "Move it away"));
    BatchResult result{.written = 1};
    MapContent content = content_of(batch_, cell, result.import, job.part(0, 0.2));
    content.provenance["run_key"] = key;
    write_map(file, content, job.part(0.2, 1));
    result.unreliable_zeros = content.has_unreliable_zeros ? 1 : 0;
    if (content.has_nothing_to_enhance) result.not_enhanced = {cell.name};
    return result;
  }

  BatchResult write_or_report(std::size_t at, const Job& job) {
    const CellEntry& cell = batch_.cells[at];
    ImportProblem problem;
    try {
      return write_cell(cell, parts_[at], job);
    } catch (const WriteError&) {
      throw;
    } catch (const UserError& error) {
      problem = ImportProblem::caught(cell.file(), error);
    } catch (const std::logic_error& error) {
      problem = {cell.file(), describe_unexpected(error)};
    }
    if (problem.message.find(cell.name) == std::string::npos || !cell.member.empty())
      problem.message.insert(0, "Cell " + cell.name + ": ");
    parts_[at].clear();
    return {.problems = {problem}};
  }

  const Batch& batch_;
  bool replaces_others_;
  std::vector<fs::path> parts_;
};

BatchResult write_one_map(const Batch& batch, const Job& job) {
  BatchResult result{.written = 1};
  const CellEntry& cell = batch.cells.front();
  const MapContent content = content_of(batch, cell, result.import, job.part(0, 0.15));
  if (content.has_nothing_to_enhance) {
    refuse_file(cell.file(),
                std::format("at {} it has no contacts near the diagonal to enhance",
                            format_bp(content.map.values->bins().resolution())),
                "Try another resolution");
  }
  write_map(batch.output, content, job.part(0.15, 1));
  result.unreliable_zeros = content.has_unreliable_zeros ? 1 : 0;
  return result;
}

/// Removes this batch's `parts` and the cells that earlier ones left, and then the folder if nothing else is
/// in it.
void remove_parts(const fs::path& folder, const std::vector<fs::path>& parts) {
  std::error_code ignored;
  for (const fs::path& part : parts) fs::remove(part, ignored);
  const std::vector<fs::path> left(fs::directory_iterator(folder, ignored), fs::directory_iterator{});
  for (const fs::path& file : left) {
    if (file.extension() == ".cool" && run_key_in(file)) fs::remove(file, ignored);
  }
  fs::remove(folder, ignored);
}

void write_scool(const Batch& batch, const fs::path& folder, BatchResult& result, const Job& job) {
  // Writing a cell may take a thousand times as long as merging it, or no longer. So its share is measured.
  const double merging = seconds_to_merge_cell * static_cast<double>(batch.cells.size());
  const Stopwatch watch;
  const auto share_done = [&](double written) {
    return written * watch.seconds() / (watch.seconds() + (written * merging) + 1e-9);
  };
  const std::vector<fs::path> parts =
      PartWriter(batch, folder, false).write(result, job.reported_as(share_done));
  if (result.written == 0) result.problems.front().rethrow();
  assemble(batch, parts, result, job.part(share_done(1), 1));
  remove_parts(folder, parts);
}

}  // namespace

std::string BatchResult::describe(const fs::path& output) const {
  std::string text = std::format("Wrote {} to {}", counted(written, "map"), output.string());
  if (reused > 0) text += std::format(" ({} finished earlier)", reused);
  if (!problems.empty()) text += std::format("; {} failed", problems.size());
  if (!not_enhanced.empty())
    text += ". Without contacts near the diagonal, and so with raw counts only: " + listed(not_enhanced, 5);
  if (unreliable_zeros == 0) return text + ".";
  return text + std::format(
                    ". Structural zeros cannot be told from dropouts at the depth of {}, so the imputed "
                    "values were kept there.",
                    counted(unreliable_zeros, "cell"));
}

void check_output(const Batch& batch) {
  const OutputKind kind = output_kind(batch.output);
  if (kind == OutputKind::folder) return;
  for (const CellEntry& cell : batch.cells) require_not_inputs({batch.output}, cell.files);

  if (kind != OutputKind::scool && batch.cells.size() != 1) {
    refuse_file(batch.output, std::format("this format holds one map, not {}", batch.cells.size()),
                "Write an .scool or a folder, pick one cell, or pool the cells");
  }
}

BatchResult run_batch(const Batch& batch, const Job& whole) {
  check_output(batch);
  if (batch.prelude) batch.prelude(whole.part(0, batch.prelude_share));
  const Job job = whole.part(batch.prelude_share, 1);
  const OutputKind kind = output_kind(batch.output);
  if (kind != OutputKind::scool && kind != OutputKind::folder) return write_one_map(batch, job);

  const fs::path folder =
      kind == OutputKind::scool ? fs::path(batch.output).concat(unfinished_suffix) : batch.output;
  std::error_code ignored;
  const bool existed = fs::exists(folder, ignored);
  BatchResult result;
  try {
    if (kind == OutputKind::scool) {
      write_scool(batch, folder, result, job);
    } else {
      PartWriter(batch, folder, true).write(result, job);
      if (result.written == 0) result.problems.front().rethrow();
    }
  } catch (...) {
    if (!existed) fs::remove(folder, ignored);  // only if it is empty
    throw;
  }
  return result;
}

Report run_batch(Batch batch, const std::string& field, Run& run) {
  batch.seed = run.job().common().seed;
  batch.settings += key_of(run.job(), Scope::one_cell) + field;
  batch.options = provenance_of(run.job(), Scope::one_cell);
  const BatchResult result = run_batch(batch, run.stage("Writing " + batch.output.filename().string()));
  // A workflow would take a shard's exit status for the failure of all its cells.
  if (run.job().common().shard.empty()) {
    run.report(result.problems);
  } else {
    for (const ImportProblem& problem : result.problems) run.say("Left out. " + problem.message);
  }
  for (const std::string& line : result.import.describe()) run.say(line);
  return {.outcome = result.describe(batch.output),
          .json = {{"output", batch.output},
                   {"cells", result.written},
                   {"failed", result.problems.size()},
                   {"dropped", result.import.dropped}}};
}

Batch conversion(std::vector<CellEntry> cells, fs::path output, const MapChoice& choice, Values values) {
  return {.cells = std::move(cells),
          .output = std::move(output),
          .step = [=](const ContactSource& source, const std::string& /*name*/, const Job& job) {
            return stored_content(source, choice, values, job);
          }};
}

Batch enhancement(std::vector<CellEntry> cells, fs::path output, const MapChoice& choice,
                  const std::shared_ptr<const Enhancer>& enhancer, Layer layer) {
  if (layer == Layer::structural_zeros && !output.empty() && output_kind(output) == OutputKind::mcool)
    refuse_file(output, "chances cannot be summed into zoom levels",
                "Save structural zeros as .cool or .tsv");

  Batch batch{
      .cells = std::move(cells),
      .output = std::move(output),
      .step = [=](const ContactSource& source, const std::string& name,
                  const Job& job) { return enhanced_content(source, name, choice, *enhancer, layer, job); },
      .settings = enhancer->fingerprint()};
  if (!enhancer->cohort()) return batch;
  batch.prelude_share = enhancer->method().model.empty() ? 0.8 : 0.15;
  batch.prelude = [=](const Job& job) {
    enhancer->complete(choice.resolution > 0 ? choice.resolution
                                             : enhancer->cohort()->first_cell(job.quiet())->own_resolution(),
                       job);
  };
  return batch;
}

Batch downsampling(std::vector<CellEntry> cells, fs::path output, const MapChoice& choice, Thinning thinning,
                   std::uint64_t seed, bool rest) {
  return {.cells = std::move(cells),
          .output = std::move(output),
          .step = [=](const ContactSource& source, const std::string& /*name*/,
                      const Job& job) { return thinned_content(source, choice, thinning, seed, rest, job); },
          .seed = seed};
}

}  // namespace hiclens
