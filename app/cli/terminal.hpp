#pragma once

#include <chrono>
#include <mutex>

#include "jobs/declare/run.hpp"

namespace hiclens::cli {

/// The message, and the option that answers it.
[[nodiscard]] std::string explain(const Question& question);

/// Progress and reports on standard error.
class Terminal {
 public:
  void say(const std::string& line);
  /// It must not outlive this, nor `scheduler`.
  [[nodiscard]] RunHost host(Scheduler& scheduler, const std::stop_token& stop);
  /// Whether some input failed while others went through.
  [[nodiscard]] bool has_failures() const { return has_failures_; }

 private:
  using Clock = std::chrono::steady_clock;

  void show_progress(const std::string& title, Clock::time_point start, double fraction);

  std::mutex mutex_;
  Clock::time_point last_shown_;
  bool progress_line_is_open_ = false;
  bool has_failures_ = false;
};

}  // namespace hiclens::cli
