#include "cli/terminal.hpp"

#include <format>
#include <iostream>

#include "base/platform.hpp"

namespace hiclens::cli {
namespace {

constexpr const char* clear_line = "\r\x1b[K";

}  // namespace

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

RunHost Terminal::host(Scheduler& scheduler, const std::stop_token& stop) {
  const auto say_line = [this](const std::string& line) { say(line); };
  const auto stage = [=, this, &scheduler](const std::string& title) {
    const auto progress = [this, title, start = Clock::now()](double fraction) {
      show_progress(title, start, fraction);
    };
    return Job(scheduler, Priority::view, stop, {.progress = progress, .notice = say_line});
  };
  const auto report = [this](const ImportProblem& problem) {
    say(problem.question ? explain(*problem.question) : problem.message);
    has_failures_ = true;
  };
  return {.stage = stage, .say = say_line, .report = report};
}

void Terminal::show_progress(const std::string& title, Clock::time_point start, double fraction) {
  using namespace std::chrono_literals;
  static const bool is_watched = errors_go_to_terminal();
  const std::scoped_lock lock(mutex_);
  const auto now = Clock::now();
  if (fraction <= 0 || now - std::max(start, last_shown_) < (is_watched ? 250ms : 15s)) return;
  last_shown_ = now;
  const double left = std::chrono::duration<double>(now - start).count() * (1 - fraction) / fraction;
  const std::string line = std::format("{} {:.0f}%, {} left", title, 100 * fraction, format_duration(left));
  std::cerr << (is_watched ? clear_line + line : line + "\n");
  progress_line_is_open_ = is_watched;
}

void Terminal::say(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(progress_line_is_open_, false)) std::cerr << clear_line;
  if (!line.empty()) std::cerr << line + "\n";
}

}  // namespace hiclens::cli
