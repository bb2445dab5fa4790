#include "session.hpp"

#include <unistd.h>

#include <format>
#include <iostream>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "genome/assemblies.hpp"
#include "io/cell_names.hpp"
#include "io/declared_genome.hpp"
#include "tasks/project_cells.hpp"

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
    case Question::Topic::bin_size:
      options = "--bin-size SIZE, or --coordinates positions";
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
  command.add_option("--region", choice.region, "Only this part, such as chr2 or chr2:9.6-11.2Mb")
      ->group(group);
  add_list(command, "--cells", chosen_cells_,
           "Only the cells with these names, labels or groups, divided by commas")
      ->group(group);
  command.add_option("--shard", shard_, "Only the Ith of N equal parts of the cells")
      ->delimiter('/')
      ->allow_extra_args(false)
      ->type_name("I/N")
      ->group(group);
  command.add_option("--labels", labels_file_, "A CSV or TSV sheet with a row for each cell")->group(group);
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
  add_choice(command, "--coordinates", import_.coordinates, coordinates_names(),
             "Exact positions, bins' starts or midpoints, or bins' numbers")
      ->group(group);
  add_size(command, "--bin-size", import_.bin_size, "The size of a table's own bins")->group(group);
  command.add_option("--chromosome", import_.chromosome, "The chromosome of a matrix that names none")
      ->group(group);
  command.add_option("--bins", import_.bins_file, "The BED file that numbers a matrix's bins")->group(group);
}

void Session::add_output(CLI::App& command, const std::string& description) {
  command.add_option("-o,--output", output, description)->required();
}

void Session::protect(const std::filesystem::path& written) const {
  require_not_inputs({written}, {labels_file_, import_.genome, import_.bins_file});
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
  static const bool terminal = isatty(STDERR_FILENO) != 0;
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

std::vector<CellEntry> Session::cells(const std::vector<std::string>& from) {
  const bool is_project = from.size() == 1 && lower_case(from.front()).ends_with(project_suffix);
  Catalog catalog = is_project ? open_project(from.front()) : find_cells(from, import_, job("Reading"));
  if (catalog.cells.empty()) {
    const auto fault = std::ranges::find(catalog.problems, false, &ImportProblem::is_other_file);
    (fault != catalog.problems.end() ? *fault : catalog.problems.front()).rethrow();
  }
  report(catalog.problems);
  if (!labels_file_.empty()) apply_labels(catalog.cells);
  all_cells_ = catalog.cells;
  protect_cells(output);
  if (!chosen_cells_.empty()) keep_chosen(catalog.cells);
  if (!shard_.empty()) keep_shard(catalog.cells);
  return std::move(catalog.cells);
}

Catalog Session::open_project(const std::filesystem::path& file) {
  const Project project = read_project(file);
  require_not_inputs({output}, {file});
  require_not_inputs({output}, project.inputs());
  labels_ = project.labels;
  groups_ = project.groups;
  Catalog catalog = passing_cells(project, job("Reading"));
  if (catalog.cells.empty() && catalog.problems.empty())
    refuse_file(file, "it has no cell that passes its filters",
                "Open it in the window, and add cells or reset the filters");
  import_ = project.sources.front().options;
  return catalog;
}

void Session::keep_shard(std::vector<CellEntry>& cells) const {
  const auto count = std::ssize(cells);
  if (shard_.size() != 2 || shard_[0] < 1 || shard_[0] > shard_[1] || shard_[1] > count)
    throw UserError(std::format("--shard takes I/N, with I from 1 to N, and N up to the {} cells.", count));
  cells = {cells.begin() + (count * (shard_[0] - 1) / shard_[1]),
           cells.begin() + (count * shard_[0] / shard_[1])};
}

CellEntry Session::one_cell(const std::vector<std::string>& from, const std::string& purpose) {
  std::vector<CellEntry> found = cells(from);
  if (found.size() != 1) {
    refuse_file(from.front(), std::format("it holds {} cells, and {} takes one map", found.size(), purpose),
                "Pick one with --cells, or sum them with “convert --pool”");
  }
  return std::move(found.front());
}

void Session::apply_labels(const std::vector<CellEntry>& cells) {
  const std::vector<std::string> names = names_of(cells);
  const LabelSheet sheet = read_label_sheet(labels_file_, names);
  LabelColumns columns = likely_columns(sheet, names);
  if (!name_column_.empty()) columns.name = sheet.find_column(name_column_);
  if (!label_column_.empty()) columns.label = sheet.find_column(label_column_);
  if (!batch_column_.empty()) columns.batch = sheet.find_column(batch_column_);
  LabelJoin join = join_labels(sheet, columns, names);
  say(std::format("Labels from “{}”: {}", columns.label >= 0 ? sheet.columns[columns.label] : "no column",
                  join.describe()));
  labels_ = std::move(join.labels);
}

void Session::keep_chosen(std::vector<CellEntry>& cells) const {
  std::set<std::string> unused(chosen_cells_.begin(), chosen_cells_.end());
  const std::vector<std::string> names = names_of(cells);
  std::set<std::string> members;
  for (const CellGroup& group : groups_) {
    if (unused.erase(group.name) > 0) members.insert(group.cells.begin(), group.cells.end());
  }
  const std::set<std::string> words = unused;
  std::erase_if(cells, [&](const CellEntry& cell) {
    const auto label = labels_.find(cell.name);
    bool chosen = members.contains(cell.name);
    for (const std::string& word : words) {
      if (word == cell.name || without_file_suffixes(word) == cell.name ||
          (label != labels_.end() && word == label->second.label)) {
        chosen = true;
        unused.erase(word);
      }
    }
    return !chosen;
  });
  if (!unused.empty()) {
    throw UserError(std::format("--cells: no cell has the name or label “{}”. The cells are {}.",
                                *unused.begin(), listed(names, 5)));
  }
  if (cells.empty()) throw UserError("--cells: no cell of that group passes the project's filters.");
}

void Session::check_second_output(const Batch& batch) const {
  protect(batch.output);
  protect_cells(batch.output);
  check_output(batch);
  if (weakly_canonical(absolute(batch.output)) == weakly_canonical(absolute(output)))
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
