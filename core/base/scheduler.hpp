#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hiclens {

/// What is on screen outranks whole-chromosome tracks, which outrank batches.
enum class Priority : std::uint8_t { view, track, batch };

/// Owns every compute thread. Each priority has its own lane of threads, and the operating system
/// gives the cores to the higher lane, so a view never queues behind a batch.
class Scheduler {
 public:
  /// `threads` = 0 takes every core that this process may use.
  explicit Scheduler(int threads = 0);
  /// Waits for running work; queued work is dropped.
  ~Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  [[nodiscard]] int threads() const { return threads_; }

  /// `work` must not throw.
  void submit(Priority priority, std::function<void()> work);

 private:
  struct Lane {
    std::deque<std::function<void()>> queue;
    std::condition_variable wake;
    std::vector<std::thread> workers;
  };

  void serve(Priority priority);

  int threads_;
  std::mutex mutex_;
  bool closing_ = false;
  std::array<Lane, 3> lanes_;
};

}  // namespace hiclens
