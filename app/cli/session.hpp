#pragma once

#include <CLI/CLI.hpp>

#include <chrono>
#include <mutex>

#include "io/cells/catalog.hpp"
#include "io/sheets/label_sheet.hpp"
#include "jobs/batch/batch.hpp"
#include "study/maps/map_store.hpp"
#include "study/project/project_file.hpp"

namespace hiclens::cli {

/// An option that takes "40000", "40kb" or "1Mb".
CLI::Option* add_size(CLI::App& command, const std::string& option, Bp& size, const std::string& help);

/// An option that takes one of `names`, in any letter case.
template <typename Enum>
CLI::Option* add_choice(CLI::App& command, const std::string& option, Enum& value,
                        const std::map<std::string, Enum>& names, const std::string& help) {
  const auto take = [&value, names](const std::string& name) { value = names.at(name); };
  return command.add_option_function<std::string>(option, take, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case));
}

/// An option whose values are divided by commas.
template <typename Value>
CLI::Option* add_list(CLI::App& command, const std::string& option, std::vector<Value>& values,
                      const std::string& help) {
  return command.add_option(option, values, help)->delimiter(',')->allow_extra_args(false);
}

/// The message, and the option that answers it.
[[nodiscard]] std::string explain(const Question& question);

/// What all commands share: their common options, the threads, and the lines on standard error.
class Session {
 public:
  explicit Session(std::stop_token stop) : stop_(std::move(stop)) {}

  /// Adds a command with the shared options; `run` is called if it is the one chosen.
  CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& description,
                        std::function<void()> run);
  void add_output(CLI::App& command, const std::string& description);

  /// A job that shows its progress under `title`.
  [[nodiscard]] Job job(const std::string& title);
  void say(const std::string& line);
  /// To standard output, if --json was given.
  void print(const Json& result) const;

  /// The cells of `from` that --cells picks. Refuses to find none; reports other inputs that failed.
  [[nodiscard]] std::vector<CellEntry> cells(const std::vector<std::string>& from);
  [[nodiscard]] std::vector<CellEntry> cells() { return cells(inputs); }
  /// Refuses several. `purpose` completes "… takes one map".
  [[nodiscard]] CellEntry one_cell(const std::string& purpose) { return one_cell(inputs, purpose); }
  [[nodiscard]] CellEntry one_cell(const std::vector<std::string>& from, const std::string& purpose);
  /// Reads them. Refuses if none can be read, and reports those that cannot.
  [[nodiscard]] std::vector<SubjectPtr> subjects(const std::vector<CellEntry>& entries);
  /// The sums of these groups of a project, at matched depth if it says so, or of the cells with these
  /// labels.
  [[nodiscard]] std::vector<SubjectPtr> groups(const std::vector<std::string>& names);
  /// The toolbar's method of a project, once its cells have been found.
  [[nodiscard]] const std::optional<Recipe>& saved_recipe() const { return saved_recipe_; }
  /// Those that `cells` last found, whether --cells picks them or not.
  [[nodiscard]] const std::vector<CellEntry>& all_cells() const { return all_cells_; }
  [[nodiscard]] const ImportOptions& import_options() const { return import_; }
  /// By cell name, once `cells` has been called with --labels.
  [[nodiscard]] const std::map<std::string, CellLabel>& labels() const { return labels_; }

  /// Names a sheet that lies beside the cells, unless there are labels.
  void offer_label_sheet();

  /// Runs the batch, and reports what was written and what was dropped on the way in.
  void run(const Batch& batch);
  /// The same without a second JSON result.
  BatchResult run_second(Batch batch);
  /// Refuses, before any work, a further output that cannot be written or is the main one.
  void check_second_output(const Batch& batch) const;
  void report(const std::vector<ImportProblem>& problems);
  /// Refuses to write over a label sheet or a list of sizes or bins.
  void protect(const std::filesystem::path& written) const;

  /// Refuses to write over a file of any cell that `cells` last found, whether --cells picks it or not.
  void protect_cells(const std::filesystem::path& written) const;

  /// 2 if some input failed while others went through.
  [[nodiscard]] int exit_status() const { return failed_ ? 2 : 0; }

  std::vector<std::string> inputs;
  std::filesystem::path output;
  MapChoice choice;
  Hardware hardware;
  std::uint64_t seed = 0;
  bool json = false;

 private:
  void add_import_options(CLI::App& command);
  [[nodiscard]] Catalog open_project(const std::filesystem::path& file);
  void keep_shard(std::vector<CellEntry>& cells) const;
  void apply_labels(const std::vector<CellEntry>& cells);
  void keep_chosen(std::vector<CellEntry>& cells) const;
  void show_progress(const std::string& title, std::chrono::steady_clock::time_point start, double fraction);

  std::stop_token stop_;
  ImportOptions import_;
  std::vector<CellEntry> all_cells_;
  std::vector<std::string> chosen_cells_;
  std::filesystem::path labels_file_;
  std::vector<std::filesystem::path> possible_sheets_;
  std::string name_column_;
  std::string label_column_;
  std::string batch_column_;
  std::map<std::string, CellLabel> labels_;
  std::vector<CellGroup> groups_;
  bool matches_depth_ = false;
  std::optional<Recipe> saved_recipe_;
  std::vector<int> shard_;
  int threads_ = 0;
  bool failed_ = false;

  std::mutex output_mutex_;
  std::chrono::steady_clock::time_point last_shown_;
  bool progress_line_open_ = false;
  std::optional<Scheduler> scheduler_;
};

// One function a command, each adding it to the program.
void add_info(CLI::App& app, Session& session);
void add_convert(CLI::App& app, Session& session);
void add_downsample(CLI::App& app, Session& session);
void add_enhance(CLI::App& app, Session& session);
void add_insulation(CLI::App& app, Session& session);
void add_track(CLI::App& app, Session& session);
void add_compare(CLI::App& app, Session& session);
void add_compare_groups(CLI::App& app, Session& session);
void add_evaluate(CLI::App& app, Session& session);
void add_cluster(CLI::App& app, Session& session);
void add_structure(CLI::App& app, Session& session);
void add_train(CLI::App& app, Session& session);
void add_simulate(CLI::App& app, Session& session);

}  // namespace hiclens::cli
