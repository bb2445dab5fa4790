
#include "base/stopwatch.hpp"
#include "jobs/batch/batch.hpp"
#include "jobs/batch/map_writer.hpp"

namespace hiclens {
namespace {

constexpr std::size_t trial_cells = 3;
// Measured on enhanced mouse and human cells at 40 kb and 1 Mb.
constexpr double bytes_per_pixel = 1.7;
constexpr double bytes_per_bin = 2.5;
constexpr double seconds_to_write_pixel = 45e-9;

/// One cell on one thread.
BatchEstimate try_cell(const Batch& batch, const CellEntry& cell, const Job& job) {
  const Stopwatch start;
  const MapContent made = batch.step(*cell.load(job), cell.name, job.together());
  const CoolerContent& content = made.map;
  const double preparing = start.seconds();

  const Bins& bins = content.values->bins();
  const auto usable_in = [&](BinRange rows) {
    if (!content.visibility) return std::ptrdiff_t{rows.size()};
    return std::ranges::count(std::span(content.visibility->usable()).subspan(rows.begin, rows.size()), 1);
  };
  if (const auto seconds = made.seconds ? made.seconds(job) : std::nullopt) {
    const double pixels = static_cast<double>(usable_in(bins.all())) *
                          std::min(made.provenance.value("reach_bins", 0), default_reach);
    return {.seconds = *seconds + (pixels * seconds_to_write_pixel), .bytes = pixels * bytes_per_pixel};
  }
  std::vector<BinRange> blocks = content.values->blocks(bins.all());
  std::erase_if(blocks, [&](BinRange rows) { return usable_in(rows) == 0; });
  const std::size_t stride = (blocks.size() / 8) + 1;
  const Stopwatch sampling;
  double pixels = 0;
  double rows = 0;
  for (std::size_t at = stride / 2; at < blocks.size(); at += stride) {
    pixels += static_cast<double>(content.values->fetch(blocks[at], bins.all(), job).size());
    rows += static_cast<double>(usable_in(blocks[at]));
  }
  const double scale = static_cast<double>(usable_in(bins.all())) / std::max(rows, 1.0);
  return {.seconds = preparing + (scale * (sampling.seconds() + (pixels * seconds_to_write_pixel))),
          .bytes = (scale * pixels * bytes_per_pixel) + (bins.size() * bytes_per_bin) + 40e3};
}

}  // namespace

BatchEstimate estimate_batch(const Batch& batch, const Job& job) {
  const std::size_t trials = std::min(trial_cells, batch.cells.size());
  BatchEstimate total;
  double measured = 0;
  double first = 0;
  for (std::size_t trial = 0; trial < trials; ++trial) {
    try {
      const CellEntry& cell = batch.cells[((2 * trial) + 1) * batch.cells.size() / (2 * trials)];
      const BatchEstimate one = try_cell(batch, cell, job.alone());
      // The first trial also pays for starting the method, so the quickest is the typical one.
      if (measured == 0) first = one.seconds;
      total.seconds = measured++ == 0 ? one.seconds : std::min(total.seconds, one.seconds);
      total.bytes += one.bytes;
    } catch (const UserError&) {
      if (measured == 0 && trial + 1 == trials) throw;
    }
  }
  const auto cells = static_cast<double>(batch.cells.size());
  // With a method over many cells, the first trial also did its part of the work that all share.
  total.seconds = (total.seconds * cells / job.threads()) + (batch.prelude ? first : 0);
  total.bytes *= cells / std::max(measured, 1.0);
  total.peak_bytes = total.bytes * (output_kind(batch.output) == OutputKind::scool ? 2 : 1);
  return total;
}

}  // namespace hiclens
