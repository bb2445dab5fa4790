#include "jobs/batch/batch.hpp"

#include <format>

#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/random.hpp"
#include "contacts/pooling.hpp"
#include "io/cell_names.hpp"
#include "io/cooler/cooler_reader.hpp"
#include "jobs/batch/map_writer.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

std::string describe(const MapChoice& choice) {
  return std::format("{} {}", choice.resolution, choice.region);
}

std::string run_key(const Batch& batch, const CellEntry& cell) {
  const std::string key =
      std::format("{} {} {} {}", version(), batch.settings, batch.seed, cell.fingerprint());
  return hash_text(key);
}

SourcePtr open_part(const fs::path& file) { return read_cooler(file, {}, {.takes_zeros = true}, {}); }

Json provenance_in(const ContactSource& part) { return Json::parse(part.info().metadata, nullptr, false); }

bool is_finished(const fs::path& file, const std::string& key) {
  if (std::error_code unknown; !fs::exists(file, unknown)) return false;
  try {
    const Json provenance = provenance_in(*open_part(file));
    return provenance.is_object() && provenance.value("run_key", Json()) == key;
  } catch (const UserError&) {
    return false;
  }
}

/// A run that will take longer says so at its start.
constexpr double long_run_seconds = 90;

bool has_unreliable_zeros(const MapContent& content) {
  return content.provenance.value("structural_zeros", "").starts_with("unreliable");
}

MapContent content_of(const Batch& batch, const CellEntry& cell, ImportReport& report, const Job& job) {
  const SourcePtr source = cell.load(job.part(0, 0.5));
  report = source->info().report;
  MapContent content = batch.step(*source, cell.name, job.part(0.5, 1));
  content.provenance["cell"] = cell.name;
  content.provenance["seed"] = batch.seed;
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
  GenomePtr genome;
  Bp resolution = 0;
  Json provenance;
  std::vector<fs::path> fitting;
  std::vector<GenomePtr> genomes;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    job.check();
    if (parts[at].empty()) continue;
    const SourcePtr part = open_part(parts[at]);
    if (!genome)
      std::tie(genome, resolution, provenance) =
          std::tuple(part->info().genome, part->own_resolution(), provenance_in(*part));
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
  for (const char* of_one_cell : {"input", "cell", "input_layout", "dropped", "run_key", "structural_zeros"})
    provenance.erase(of_one_cell);
  assemble_scool(batch.output, fitting, json_text(provenance), job);
}

/// Returns each cell's finished file, or an empty path for one that failed.
std::vector<fs::path> write_parts(const Batch& batch, const fs::path& folder, BatchResult& result,
                                  const Job& job) {
  std::vector<fs::path> parts;
  std::vector<fs::path> inputs;
  for (const CellEntry& cell : batch.cells) {
    parts.push_back(folder / (path_safe_name(cell.name) + ".cool"));
    inputs.insert(inputs.end(), cell.files.begin(), cell.files.end());
  }
  require_not_inputs(parts, inputs);
  if (std::error_code error; !fs::create_directory(folder, error) && error) refuse_write(folder, error);

  std::mutex mutex;
  std::map<std::size_t, ImportProblem> problems;
  job.for_each_part(parts.size(), [&](std::size_t at, const Job& part) {
    const CellEntry& cell = batch.cells[at];
    const std::string key = run_key(batch, cell);
    const bool finished = is_finished(parts[at], key);
    ImportReport report;
    bool unreliable = false;
    try {
      if (!finished) {
        MapContent content = content_of(batch, cell, report, part.part(0, 0.2));
        content.provenance["run_key"] = key;
        unreliable = has_unreliable_zeros(content);
        write_map(parts[at], content, part.part(0.2, 1));
      }
      const std::scoped_lock lock(mutex);
      result.import.add(report);
      ++result.written;
      result.unreliable_zeros += unreliable ? 1 : 0;
      result.reused += finished ? 1 : 0;
    } catch (const WriteError&) {
      throw;
    } catch (const UserError& error) {
      const std::scoped_lock lock(mutex);
      problems.emplace(at, ImportProblem::caught(cell.file(), error));
      parts[at].clear();
    }
  });
  for (const auto& [at, problem] : problems) result.problems.push_back(problem);
  return parts;
}

}  // namespace

std::string BatchResult::describe(const fs::path& output) const {
  std::string text = std::format("Wrote {} to {}", counted(written, "map"), output.string());
  if (reused > 0) text += std::format(" ({} finished earlier)", reused);
  if (!problems.empty()) text += std::format("; {} failed", problems.size());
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
  require_writable(batch.output);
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
  BatchResult result;
  if (kind != OutputKind::scool && kind != OutputKind::folder) {
    const MapContent content = content_of(batch, batch.cells.front(), result.import, job.part(0, 0.15));
    write_map(batch.output, content, job.part(0.15, 1));
    result.unreliable_zeros = has_unreliable_zeros(content) ? 1 : 0;
    result.written = 1;
    return result;
  }

  const bool scool = kind == OutputKind::scool;
  const fs::path folder = scool ? fs::path(batch.output).concat(unfinished_suffix) : batch.output;
  std::error_code ignored;
  const bool existed = fs::exists(folder, ignored);
  try {
    const std::vector<fs::path> parts = write_parts(batch, folder, result, job.part(0, scool ? 0.95 : 1));
    if (result.written == 0) result.problems.front().rethrow();
    if (!scool) return result;
    assemble(batch, parts, result, job.part(0.95, 1));
  } catch (...) {
    if (!existed) fs::remove(folder, ignored);  // only if it is empty
    throw;
  }
  fs::remove_all(folder, ignored);
  return result;
}

Batch conversion(std::vector<CellEntry> cells, fs::path output, const MapChoice& choice, Values values) {
  return {.cells = std::move(cells),
          .output = std::move(output),
          .step = [=](const ContactSource& source, const std::string& /*name*/,
                      const Job& job) { return stored_content(source, choice, values, job); },
          .settings = std::format("convert {} {}", describe(choice), static_cast<int>(values))};
}

Batch enhancement(std::vector<CellEntry> cells, fs::path output, const MapChoice& choice,
                  const std::shared_ptr<const Enhancer>& enhancer, Layer layer) {
  if (layer == Layer::structural_zeros && !output.empty() && output_kind(output) == OutputKind::mcool)
    refuse_file(output, "chances cannot be summed into zoom levels",
                "Save structural zeros as .cool or .tsv");
  Json settings{{"choice", describe(choice)},
                {"precision", enhancer->precision()},
                {"layer", layer},
                {"others", enhancer->fingerprint()}};
  add_prediction(settings, enhancer->prediction(choice.resolution));
  Batch batch{
      .cells = std::move(cells),
      .output = std::move(output),
      .step = [=](const ContactSource& source, const std::string& name,
                  const Job& job) { return enhanced_content(source, name, choice, *enhancer, layer, job); },
      .settings = json_text(settings)};
  if (!enhancer->cohort()) return batch;
  batch.prelude_share = enhancer->method().learned ? 0.15 : 0.8;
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
          .seed = seed,
          .settings =
              std::format("thin {} {} {} {}", describe(choice), thinning.fraction, thinning.contacts, rest)};
}

}  // namespace hiclens
