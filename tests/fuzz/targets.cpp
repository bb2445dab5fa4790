#include "fuzz/targets.hpp"

#include "base/files.hpp"
#include "io/declared_genome.hpp"
#include "io/models/model_file.hpp"
#include "io/provenance.hpp"
#include "io/structures/structure_files.hpp"
#include "io/tracks/annotation_conversion.hpp"
#include "io/tracks/annotation_reader.hpp"
#include "io/tracks/cytobands.hpp"
#include "methods/neural/lens_model.hpp"
#include "study/cells/survey.hpp"
#include "study/project/project_file.hpp"

namespace hiclens::test {
namespace {

namespace fs = std::filesystem;

void parse_contacts(const fs::path& file, const ImportOptions& options) {
  // The HDF5 container is that library's to parse.
  if (read_bytes(file, 4) == "\x89HDF") return;
  const Survey survey = survey_cells(find_cells({file}, options, {}).cells, {});
  if (survey.cells.empty()) return;
  const SourcePtr source = survey.cells.front().entry.load({});
  std::ignore = source->map(3 * source->own_resolution(), {})->fetch({0, 500}, {0, max_bins}, {});
}

void parse_table(const fs::path& file) {
  parse_contacts(file, {});
  parse_contacts(file, {.genome = "mm10", .drop_overruns = true});
  parse_contacts(file, {.genome = "mm10", .bin_size = 100'000, .chromosome = "chr1"});
  parse_contacts(file, {.bins_file = file});
  parse_contacts(
      file, {.genome = "mm10", .columns = {2, 3, 4, 5}, .cell_columns = {"1"}, .barcodes = {.list = file}});
}

void parse_labels(const fs::path& file) {
  const std::vector<std::string> cells{"a", "b", "cell_1"};
  const LabelSheet sheet = read_label_sheet(file, cells);
  std::ignore = join_labels(sheet, likely_columns(sheet, cells), cells).describe();
}

void parse_sizes(const fs::path& file) {
  const std::string text = read_bytes(file, 200);
  std::ignore =
      parse_region(*load_genome(text.find(':') == std::string::npos ? file.string() : "mm10"), text);
}

void parse_track(const fs::path& file) {
  const AnnotationPtr track = read_annotation(file, {});
  std::ignore = track->features("chr1", {0, 1'000'000});
  std::ignore = track->find("a");
  for (const Bp step : {10, 1'000'000}) std::ignore = track->binned("chr1", 0, step, 100, {});
}

void parse_genes(const fs::path& file) {
  const fs::path folder = file.string() + ".converted";
  convert_annotation({.transcripts = file}, folder, {});
  fs::remove_all(folder);
}

void parse_project(const fs::path& file) {
  std::ignore = prediction_of(read_bytes(file, 1 << 20));
  std::ignore = read_project(file).inputs();
}

}  // namespace

void parse_with(const std::string& parser, const fs::path& file) {
  const std::map<std::string, void (*)(const fs::path&)> parsers{
      {"table", parse_table},
      {"hic", [](const fs::path& hic) { parse_contacts(hic, {}); }},
      {"labels", parse_labels},
      {"sizes", parse_sizes},
      {"track", parse_track},
      {"genes", parse_genes},
      {"bands", [](const fs::path& bands) { std::ignore = read_cytobands(bands, {}); }},
      {"model", [](const fs::path& model) { lens::check_model(read_model(model)); }},
      {"structure", [](const fs::path& structure) { std::ignore = read_3dg(structure, {}).spacing(); }},
      {"project", parse_project}};
  try {
    parsers.at(parser)(file);
  } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
}

}  // namespace hiclens::test
