#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "base/error.hpp"
#include "base/scheduler.hpp"

namespace hiclens {

/// How a piece of work reaches threads, learns of a cancel and reports back. A default Job runs
/// on the calling thread and tells no one.
class Job {
 public:
  /// Both callbacks may be called from any thread.
  struct Listener {
    std::function<void(double fraction)> progress;
    std::function<void(const std::string& message)> notice;
  };

  Job() = default;
  explicit Job(Scheduler& scheduler, Priority priority = Priority::view, std::stop_token stop = {},
               Listener listener = {});

  /// Throws Cancelled once a stop is requested.
  void check() const;
  /// Reports that `fraction` of this job is done, and checks for a cancel.
  void progress(double fraction) const;
  /// Something that the user should know, though the work goes on.
  void notice(const std::string& message) const;

  /// The stretch of this job between two fractions of its progress.
  [[nodiscard]] Job part(double from, double to) const;
  /// This job, with each fraction of progress reported as `shown(fraction)`.
  [[nodiscard]] Job reported_as(std::function<double(double)> shown) const;
  /// This job without progress reports.
  [[nodiscard]] Job quiet() const;
  /// This job without progress reports or further threads, for use inside a parallel loop.
  [[nodiscard]] Job alone() const;

  /// This job, which also counts as cancelled after that many seconds.
  [[nodiscard]] Job limited_to(double seconds) const;
  /// Undoes `alone` for work that the other units of the loop are waiting for.
  [[nodiscard]] Job together() const;

  [[nodiscard]] int threads() const { return scheduler_ != nullptr && !alone_ ? scheduler_->threads() : 1; }

  /// Calls `unit(0)` … `unit(count - 1)`, started in order, on this thread and on free workers, and
  /// reports progress. The first exception ends the loop and is rethrown.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& unit) const;

  /// The same for long units, each with a job of its own whose progress adds to this one's.
  void for_each_part(std::size_t count, const std::function<void(std::size_t, const Job&)>& unit) const;

  /// Runs `produce(i)` in parallel and hands the results to `consume` one at a time, in order.
  /// At most two results a thread wait in memory.
  template <typename Produce, typename Consume>
  void pipeline(std::size_t count, Produce produce, Consume consume) const;

 private:
  Scheduler* scheduler_ = nullptr;
  bool alone_ = false;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  Priority priority_ = Priority::view;
  std::stop_token stop_;
  Listener listener_;
};

template <typename Produce, typename Consume>
void Job::pipeline(std::size_t count, Produce produce, Consume consume) const {
  std::mutex mutex;
  std::condition_variable advanced;
  std::map<std::size_t, decltype(produce(0))> ready;
  std::size_t next = 0;
  bool failed = false;
  const std::size_t window = 2 * static_cast<std::size_t>(threads());
  for_each(count, [&](std::size_t index) {
    std::unique_lock lock(mutex);
    advanced.wait(lock, [&] { return failed || index < next + window; });
    if (failed) return;
    try {
      lock.unlock();
      auto result = produce(index);
      lock.lock();
      ready.emplace(index, std::move(result));
      while (auto turn = ready.extract(next)) {
        lock.unlock();
        consume(std::move(turn.mapped()));
        lock.lock();
        ++next;
        advanced.notify_all();
      }
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      failed = true;
      advanced.notify_all();
      throw;
    }
  });
}

}  // namespace hiclens
