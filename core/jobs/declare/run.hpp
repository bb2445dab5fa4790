#pragma once

#include <list>

#include "base/output_hold.hpp"
#include "jobs/declare/any_job.hpp"
#include "jobs/declare/map_options.hpp"
#include "study/maps/map_store.hpp"

namespace hiclens {

/// What the window or the terminal gives a job to run with. Any of it may be empty.
struct RunHost {
  /// The threads for a stage of the work, whose progress may be shown under that title.
  std::function<Job(const std::string& title)> stage;
  /// What the user should know of the inputs.
  std::function<void(const std::string& line)> say;
  /// An input or a cell that failed while the others go on.
  std::function<void(const ImportProblem& problem)> report;
  /// What a job without inputs runs on.
  std::shared_ptr<const Study> study;
  MapStore* store = nullptr;
};

/// One run of a job. It checks the options, holds the outputs, and gives the job its cells.
class Run {
 public:
  /// Whether bulk maps and enhanced copies among the inputs are taken along with the cells.
  enum class Take : std::uint8_t { cells, every_map };

  /// Refuses, before any work, a bad option and an output that cannot be written or is named twice.
  Run(AnyJob job, RunHost host);

  [[nodiscard]] const AnyJob& job() const { return job_; }
  [[nodiscard]] Job stage(const std::string& title) const { return host_.stage ? host_.stage(title) : Job(); }
  void say(const std::string& line) const;
  void report(const std::vector<ImportProblem>& problems) const;
  /// Holds a further output, which no field names.
  void hold(const std::filesystem::path& output, bool is_folder = false);
  [[nodiscard]] MapStore& store();

  /// It is opened on first use. Refuses if an output is one of its files.
  [[nodiscard]] Study& study();
  /// The chosen cells of each input, which is opened on its own.
  [[nodiscard]] std::vector<std::vector<CellEntry>> cells_of_each_input();
  /// Those that the options choose. Never empty.
  [[nodiscard]] std::vector<CellEntry> cells(Take take = Take::cells);
  /// Refuses several. `purpose` completes "… takes one map".
  [[nodiscard]] static CellEntry only_cell(std::vector<CellEntry> cells, const std::string& purpose);
  /// The chosen cells, read.
  [[nodiscard]] std::vector<SubjectPtr> subjects();
  /// The pools of these groups or labels, at matched depth if the project says so.
  [[nodiscard]] std::vector<SubjectPtr> groups(const std::vector<std::string>& names);
  /// The group, the one cell, or all the cells as one group; thinned and enhanced as the options say. Its
  /// resolution is not set.
  [[nodiscard]] MapSpec map(const SubjectOptions& options, const Recipe& recipe);
  /// `recipe` as a method takes it: with the job's seed, and a region only if the result depends on one.
  [[nodiscard]] Recipe ready(Recipe recipe) const;
  /// Names a sheet that lies beside the cells, unless there are labels.
  void offer_label_sheet() const;

 private:
  [[nodiscard]] Study open(const StudyInputs& inputs);
  void guard(const Study& study) const;
  void check_options();
  [[nodiscard]] std::vector<std::string> chosen_in(const Study& study, Take take) const;
  [[nodiscard]] std::vector<std::string> named_in(const Study& study) const;
  void read(const std::vector<std::string>& names);

  AnyJob job_;
  RunHost host_;
  std::vector<std::filesystem::path> outputs_;
  std::list<OutputHold> holds_;
  std::optional<Study> study_;
  std::optional<MapStore> own_store_;
  InputFacts facts_{.has_tables = false, .has_library = false, .has_prediction = false};
  std::vector<std::filesystem::path> possible_sheets_;
};

/// Does the whole job.
Report run_job(const AnyJob& job, RunHost host);

}  // namespace hiclens
