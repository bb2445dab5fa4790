#include "session.hpp"

#include <format>
#include <iostream>
#include <set>

#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "genome/assemblies.hpp"
#include "io/cell_names.hpp"
#include "io/declared_genome.hpp"

namespace hiclens::cli {
namespace {

using Clock = std::chrono::steady_clock;

}  // namespace

CLI::Option* add_size(CLI::App& command, const std::string& option, Bp& size, const std::string& help) {
  const auto to_bp = [](std::string& text) -> std::string {
    const auto read = parse_bp(text);
    if (!read || *read < 1) return "“" + text + "” is not a size such as 40000, 40kb or 1Mb.";
    text = std::to_string(*read);
    return {};
  };
  return command.add_option(option, size, help)->transform(CLI::Validator(to_bp, ""))->type_name("SIZE");
}

std::string explain(const Question& question) {
  std::string options;
  switch (question.topic()) {
    case Question::Topic::assembly:
      options = "--genome NAME|chrom.sizes";
      break;
    case Question::Topic::overruns:
      options = "--genome NAME|chrom.sizes, or --drop-overruns if the assembly is right";
      break;
    case Question::Topic::columns:
      options = "--columns 1,2,3,4[,5], or --ignore-counts";
      break;
    case Question::Topic::cells:
      options = "--cell-column NAME|NUMBER, or --cell-column none";
      break;
    case Question::Topic::bin_size:
      options = "--bin-size SIZE, or --coordinates positions|bins-from-1";
      break;
    case Question::Topic::ploidy:
      options = "--ploidy 1|2";
      break;
    case Question::Topic::chromosome:
      options = "--chromosome NAME, or --bins FILE.bed";
      break;
  }
  return std::format("{} (Option: {})", question.what(), options);
}

CLI::App& Session::add_command(CLI::App& app, const std::string& name, const std::string& description,
                               std::function<void()> run) {
  CLI::App& command = *app.add_subcommand(name, description);
  command.add_option("INPUT", inputs, "Files, folders of cells, cooler URIs (FILE::/GROUP), or one project")
      ->required();
  const std::string group = "Shared options";
  add_size(command, "--resolution", choice.resolution,
           "Bin size; by default the input's own, or 40kb for a contact list")
      ->group(group);
  command
      .add_option(
          "--region", choice.region,
          "Only this part, such as chr2, chr2:9.6-11.2Mb, a gene (Satb2) or one with margins (Satb2+1Mb)")
      ->group(group);
  add_list(command, "--cells", chosen_cells_,
           "Only the cells with these names, labels or groups, divided by commas")
      ->group(group);
  command.add_option("--shard", shard_, "Only the Ith of N equal parts of the cells")
      ->delimiter('/')
      ->allow_extra_args(false)
      ->type_name("I/N")
      ->group(group);
  command
      .add_option("--labels", labels_file_,
                  "A CSV, TSV or .xlsx sheet with a row for each cell, or Higashi's pickle")
      ->group(group);
  command.add_option("--name-column", name_column_, "The sheet's column of cell names")
      ->needs("--labels")
      ->group(group);
  command.add_option("--label-column", label_column_, "The sheet's column of labels")
      ->needs("--labels")
      ->group(group);
  command.add_option("--batch-column", batch_column_, "The sheet's column of batches")
      ->needs("--labels")
      ->group(group);
  command.add_option("--seed", seed, "Seed of all random choices (0)")->group(group);
  command.add_option("--threads", threads_, "Threads to use; by default all cores")
      ->check(CLI::Range(1, 1024))
      ->group(group);
  add_choice(command, "--device", hardware.device, device_names(), "Where neural networks run")->group(group);
  add_choice(command, "--precision", hardware.precision,
             {{"auto", Precision::automatic}, {"float32", Precision::float32}},
             "float32 is slower, and stores predictions unrounded")
      ->group(group);
  command.add_flag("--json", json, "Print the result as JSON")->group(group);
  add_import_options(command);
  command.callback([this, run = std::move(run)] {
    if (!import_.genome.empty()) std::ignore = load_genome(import_.genome);
    import_.wanted_resolution = choice.resolution;
    protect(output);
    scheduler_.emplace(threads_);
    run();
  });
  return command;
}

void Session::add_import_options(CLI::App& command) {
  const std::string group = "Reading tables";
  command
      .add_option("--genome", import_.genome,
                  "A chrom.sizes file, or one of " + listed(built_in_assembly_names()))
      ->group(group);
  command
      .add_flag("--keep-duplicates", import_.keep_duplicates,
                "Keep contacts within 1 kb of another at both ends")
      ->group(group);
  command.add_flag("--ignore-counts", import_.ignore_counts, "Make each row one contact, whatever its count")
      ->group(group);
  command.add_flag("--drop-overruns", import_.drop_overruns, "Leave out contacts past a chromosome's end")
      ->group(group);
  add_list(command, "--columns", import_.columns,
           "Columns of chromosome, position, chromosome, position[, count], from 1")
      ->group(group);
  add_list(command, "--cell-column", import_.cell_columns,
           "The heading or number of the column that tells cells apart; several, or none")
      ->type_name("NAME|NUMBER")
      ->group(group);
  std::map<std::string, Role> roles;
  for (const RoleName& role : role_names) roles.emplace(role.name, role.role);
  const auto take_roles = [this, roles](const std::vector<std::string>& names) {
    for (const std::string& name : names) import_.roles.push_back(roles.at(name));
  };
  command
      .add_option_function<std::vector<std::string>>("--roles", take_roles, "What each column is, in order")
      ->transform(CLI::IsMember(roles, CLI::ignore_case))
      ->delimiter(',')
      ->allow_extra_args(false)
      ->excludes("--columns")
      ->group(group);
  add_choice(command, "--cell-per", import_.grouping,
             {{"auto", Grouping::automatic}, {"file", Grouping::by_file}, {"folder", Grouping::by_folder}},
             "Which tables are one cell; by default those that differ only in chromosomes")
      ->group(group);
  command
      .add_option(
          "--min-contacts", import_.barcodes.least_contacts,
          "In a table of many cells, only those with this many; by default a cut is proposed for barcodes")
      ->check(CLI::NonNegativeNumber)
      ->group(group);
  command
      .add_option("--barcodes", import_.barcodes.list,
                  "In a table of many cells, only those that this file lists")
      ->group(group);
  add_choice(command, "--coordinates", import_.coordinates, coordinates_names(),
             "Exact positions, bins' starts or midpoints, or bins' numbers from 0 or from 1")
      ->group(group);
  add_size(command, "--bin-size", import_.bin_size, "The size of a table's own bins")->group(group);
  command.add_option("--chromosome", import_.chromosome, "The chromosome of a matrix that names none")
      ->group(group);
  command
      .add_option("--bins", import_.bins_file,
                  "The BED file that numbers a matrix's bins, or a table of fends")
      ->group(group);
}

void Session::add_output(CLI::App& command, const std::string& description) {
  command.add_option("-o,--output", output, description)->required();
}

void Session::protect(const std::filesystem::path& written) const {
  require_not_inputs({written}, {labels_file_, import_.genome, import_.bins_file, import_.barcodes.list});
}

void Session::protect_cells(const std::filesystem::path& written) const {
  for (const CellEntry& cell : all_cells_) require_not_inputs({written}, cell.files);
}

Job Session::job(const std::string& title) {
  if (!scheduler_) return {};
  return Job(*scheduler_, Priority::view, stop_,
             {.progress = [this, title,
                           start = Clock::now()](double fraction) { show_progress(title, start, fraction); },
              .notice = [this](const std::string& message) { say(message); }});
}

void Session::show_progress(const std::string& title, Clock::time_point start, double fraction) {
  using namespace std::chrono_literals;
  static const bool terminal = errors_go_to_terminal();
  const std::scoped_lock lock(output_mutex_);
  const auto now = Clock::now();
  if (fraction <= 0 || now - std::max(start, last_shown_) < (terminal ? 250ms : 15s)) return;
  last_shown_ = now;
  const double left = std::chrono::duration<double>(now - start).count() * (1 - fraction) / fraction;
  const std::string line = std::format("{} {:.0f}%, {} left", title, 100 * fraction, format_duration(left));
  std::cerr << (terminal ? "\r\x1b[K" + line : line + "\n");
  progress_line_open_ = terminal;
}

void Session::say(const std::string& line) {
  const std::scoped_lock lock(output_mutex_);
  if (std::exchange(progress_line_open_, false)) std::cerr << "\r\x1b[K";
  if (!line.empty()) std::cerr << line + "\n";
}

void Session::print(const Json& result) const {
  if (json) std::cout << json_text(result) << '\n';
}

void Session::report(const std::vector<ImportProblem>& problems) {
  std::vector<std::string> other_files;
  for (const ImportProblem& problem : problems) {
    if (problem.is_other_file) {
      other_files.push_back(problem.file.filename().string());
    } else {
      say(problem.question ? explain(*problem.question) : problem.message);
      failed_ = true;
    }
  }
  if (!other_files.empty()) say("Passed over, as they hold no contacts: " + listed(other_files));
}

void Session::check_second_output(const Batch& batch) const {
  protect(batch.output);
  protect_cells(batch.output);
  check_output(batch);
  if (!output.empty() && weakly_canonical(absolute(batch.output)) == weakly_canonical(absolute(output)))
    refuse_file(batch.output, "it is named for both outputs", "Give each its own name");
}

BatchResult Session::run_second(Batch batch) {
  batch.seed = seed;
  BatchResult result = run_batch(batch, job("Writing " + batch.output.filename().string()));
  report(result.problems);
  for (const std::string& line : result.import.describe()) say(line);
  say(result.describe(batch.output));
  return result;
}

void Session::run(const Batch& batch) {
  const BatchResult result = run_second(batch);
  print({{"output", batch.output},
         {"cells", result.written},
         {"failed", result.problems.size()},
         {"dropped", result.import.dropped}});
}

}  // namespace hiclens::cli
