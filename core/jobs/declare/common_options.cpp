#include "jobs/declare/common_options.hpp"

#include "contacts/contact_list.hpp"
#include "genome/assemblies.hpp"
#include "methods/method.hpp"

namespace hiclens {
namespace {

constexpr Field::Idle noted = Field::Idle::noted;
constexpr const char* shared_section = "Shared options";

void declare_sheet(FieldList& fields, SheetChoice& sheet, bool is_used) {
  fields
      .input("labels", sheet.file, "A CSV, TSV or .xlsx sheet with a row for each cell, or Higashi's pickle")
      .applies(is_used, "where labels are used", noted);
  const auto add_column = [&](const char* name, std::string& column, const std::string& contents) {
    fields.add(name, column, "The heading or number of the sheet's column of " + contents)
        .applies(!sheet.file.empty(), "with --labels");
  };
  add_column("name-column", sheet.name_column, "cell names");
  add_column("label-column", sheet.label_column, "labels");
  add_column("batch-column", sheet.batch_column, "batches");
}

void declare_reading(FieldList& fields, ImportOptions& reading, bool reads_files) {
  const InputFacts facts = fields.facts;
  const auto for_files = [&](Field& field) -> Field& {
    return field.applies(reads_files, "to files of contacts. A project keeps how its files are read");
  };
  const auto for_tables = [&](Field& field, Field::Idle otherwise = Field::Idle::refused) -> Field& {
    return for_files(field).applies(facts.has_tables, "to contacts in text files", otherwise);
  };
  std::vector<std::pair<std::string, Role>> roles;
  roles.reserve(role_names.size());
  for (const RoleName& role : role_names) roles.emplace_back(role.name, role.role);
  const std::map<std::string, Grouping> groupings{
      {"auto", Grouping::automatic}, {"file", Grouping::by_file}, {"folder", Grouping::by_folder}};
  const bool asks_for_one_cell = reading.cell_columns == std::vector{std::string(no_cell_column)};
  constexpr const char* to_libraries = "to a table of many cells";

  fields.section = "Reading tables";
  for_files(fields.input("genome", reading.genome,
                         "The assembly: a chrom.sizes file, or one of " + listed(built_in_assembly_names())));
  for_files(fields.add("drop-overruns", reading.drop_overruns,
                       "The assembly is right: leave out contacts past a chromosome's end"));
  for_tables(fields.add("keep-duplicates", reading.keep_duplicates,
                        "Keep contacts within " + format_bp(duplicate_distance) + " of another at both ends"),
             noted);
  for_tables(
      fields.add("ignore-counts", reading.ignore_counts, "Make each row one contact, whatever its count"));
  for_tables(
      fields.add("columns", reading.columns,
                 "The columns of chromosome, position, chromosome, position and perhaps count, from 1"))
      .applies(reading.roles.empty(), "without --roles");
  for_tables(fields.choice("roles", reading.roles, roles, "What each column is, in order"));
  for_tables(fields.add("cell-column", reading.cell_columns,
                        "The heading or number of the column that tells cells apart; several, or none"),
             asks_for_one_cell ? noted : Field::Idle::refused);
  for_files(fields.choice("cell-per", reading.grouping, groupings,
                          "Which tables are one cell; by default those that differ only in chromosomes"));
  for_files(fields.add("min-contacts", reading.barcodes.least_contacts,
                       "Only the barcodes with this many contacts; by default a cut is proposed"))
      .within(0, 1e15)
      .selecting()
      .applies(facts.has_library, to_libraries,
               reading.barcodes.least_contacts == 0 ? noted : Field::Idle::refused);
  for_files(fields.input("barcodes", reading.barcodes.list, "Only the barcodes that this file lists"))
      .selecting()
      .applies(facts.has_library, to_libraries);
  for_tables(fields.choice("coordinates", reading.coordinates, coordinates_names(),
                           "Exact positions, bins' starts or midpoints, or bins' numbers from 0 or from 1"));
  // These two also serve a bulk map.
  for_tables(fields.size("bin-size", reading.bin_size, "The size of a table's own bins"), noted);
  for_tables(fields.add("chromosome", reading.chromosome, "The chromosome of a matrix that names none"),
             noted);
  for_tables(fields.input("bins", reading.bins_file,
                          "The BED file that numbers a matrix's bins, or a table of fragment ends"));
  fields.section.clear();
}

}  // namespace

CommonOptions::Uses CommonOptions::Uses::with(const Recipe& recipe) const {
  const Method* method = method_named(recipe.method);
  if (method == nullptr) return *this;
  Uses all = *this;
  all.labels = labels || recipe.within_labels;
  all.seed = seed || method->uses_seed;
  all.device = device || method->uses_device;
  all.precision = precision || !method->model.empty();
  return all;
}

void CommonOptions::declare_common(FieldList& fields, const Uses& uses) {
  const char* to_contacts = uses.cells ? "" : "to contacts, not to a structure";
  fields
      .input(std::string(Field::positional_name), inputs.paths,
             "Files, folders of cells, cooler URIs (FILE::/GROUP), or one project")
      .selecting();
  fields.section = shared_section;
  fields.add("cells", cells, "Only the cells with these names, labels or groups")
      .selecting()
      .applies(uses.cells, to_contacts);
  fields.add("shard", shard, "I/N: only the Ith of N equal parts of the cells")
      .separated_by('/', 2)
      .selecting()
      .applies(uses.cells, to_contacts);
  declare_sheet(fields, inputs.sheet, uses.cells && (uses.labels || !cells.empty()));
  declare_settings(fields, uses);
  // Without paths, the job runs on the window's study.
  declare_reading(fields, inputs.reading, uses.cells && !inputs.paths.empty() && !inputs.is_project());
}

void CommonOptions::declare_settings(FieldList& fields, const Uses& uses) {
  const std::map<std::string, Precision> precisions{{"auto", Precision::automatic},
                                                    {"float32", Precision::float32}};
  fields.section = shared_section;
  fields
      .size("resolution", choice.resolution,
            "The bin size; by default the input's own, or 40kb for exact positions")
      .applies(uses.cells, "to contacts, not to a structure")
      .applies(uses.resolution, "where contacts are put in bins", noted);
  fields
      .add("region", choice.region,
           "Only this part, such as chr2, chr2:9.6-11.2Mb, a gene (Satb2) or one with margins (Satb2+1Mb)")
      .applies(uses.region, "where a part of the genome can be taken alone");
  fields.add("seed", seed, "The seed of all random choices")
      .applies(uses.seed, "where something is drawn at random", noted);
  fields.choice("device", hardware.device, device_names(), "Where networks and matrix completion run")
      .applies(uses.device, "to networks and matrix completion", noted);
  fields
      .choice("precision", hardware.precision, precisions,
              "float32 never uses bfloat16, and stores predictions unrounded")
      .applies(uses.precision, "to networks and to stored predictions", noted);
  fields.section.clear();
}

}  // namespace hiclens
