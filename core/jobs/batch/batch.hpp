#pragma once

#include "io/cells/catalog.hpp"
#include "jobs/declare/run.hpp"
#include "study/maps/map_content.hpp"

namespace hiclens {

/// Writes many cells, or one, each through the same step.
struct Batch {
  std::vector<CellEntry> cells;
  std::filesystem::path output;
  std::function<MapContent(const ContactSource&, const std::string& name, const Job&)> step;
  std::uint64_t seed = 0;
  /// All that decides a result besides the cell's files. A finished cell is reused only if it
  /// was made with the same settings from unchanged files.
  std::string settings;
  /// The options of the job, which each map records. May be null.
  Json options;
  /// Work that all cells share, and its share of the time. May be empty.
  std::function<void(const Job&)> prelude;
  double prelude_share = 0;
};

struct BatchResult {
  std::size_t written = 0;
  /// Of those, the ones that an earlier run had finished.
  std::size_t reused = 0;
  /// Cells that could not be read or processed; they did not stop the others.
  std::vector<ImportProblem> problems;
  /// Of the cells that were imputed now, those too shallow for structural zeros to be called.
  std::size_t unreliable_zeros = 0;
  /// Cells that were written with their raw counts and no prediction, for want of contacts.
  std::vector<std::string> not_enhanced;
  /// Summed over the cells that were read.
  ImportReport import;

  [[nodiscard]] std::string describe(const std::filesystem::path& output) const;
};

/// Refuses, before any work, an output that cannot hold the cells or is an input.
void check_output(const Batch& batch);

/// Each cell becomes one finished .cool, and an .scool is assembled from those last, so a run that
/// is cancelled or killed loses no finished cell, and the same run resumes it.
BatchResult run_batch(const Batch& batch, const Job& whole);

// The batches that both the window and the command line run.

[[nodiscard]] Batch conversion(std::vector<CellEntry> cells, std::filesystem::path output,
                               const MapChoice& choice, Values values = Values::stored);

[[nodiscard]] Batch enhancement(std::vector<CellEntry> cells, std::filesystem::path output,
                                const MapChoice& choice, const std::shared_ptr<const Enhancer>& enhancer,
                                Layer layer = Layer::values);

[[nodiscard]] Batch downsampling(std::vector<CellEntry> cells, std::filesystem::path output,
                                 const MapChoice& choice, Thinning thinning, std::uint64_t seed, bool rest);

/// Runs `batch` as the job's output `field`, and reports what was written and what was dropped on the way in.
Report run_batch(Batch batch, const std::string& field, Run& run);

struct BatchEstimate {
  double seconds = 0;
  /// The result, and the most that is in use at one time.
  double bytes = 0;
  double peak_bytes = 0;
};

/// From a trial on a stretch of a few cells, in about a second.
[[nodiscard]] BatchEstimate estimate_batch(const Batch& batch, const Job& job);

}  // namespace hiclens
