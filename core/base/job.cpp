#include "base/job.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace hiclens {
namespace {

/// One parallel loop. Helpers may start after it has ended, so they share its ownership.
struct Loop {
  std::size_t count = 0;
  std::function<void(std::size_t)> unit;
  std::mutex mutex;
  std::condition_variable idle;
  std::size_t started = 0;
  std::size_t running = 0;
  std::exception_ptr error;

  bool run_one() {
    std::unique_lock lock(mutex);
    if (started == count) return false;
    const std::size_t index = started++;
    ++running;
    lock.unlock();
    std::exception_ptr thrown;
    try {
      unit(index);
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    if (thrown) started = count;
    if (!error) error = thrown;
    if (--running == 0) idle.notify_all();
    return true;
  }
};

/// A helper goes to the back of the queue after each unit, so other work in its lane gets a turn.
void help(Scheduler& scheduler, Priority priority, const std::shared_ptr<Loop>& loop) {
  scheduler.submit(priority, [&scheduler, priority, loop] {
    if (loop->run_one()) help(scheduler, priority, loop);
  });
}

}  // namespace

Job::Job(Scheduler& scheduler, Priority priority, std::stop_token stop, Listener listener)
    : scheduler_(&scheduler), priority_(priority), stop_(std::move(stop)), listener_(std::move(listener)) {}

void Job::check() const {
  if (stop_.stop_requested() || (deadline_ && std::chrono::steady_clock::now() > *deadline_))
    throw Cancelled();
}

void Job::progress(double fraction) const {
  check();
  if (listener_.progress) listener_.progress(std::clamp(fraction, 0.0, 1.0));
}

void Job::notice(const std::string& message) const {
  if (listener_.notice) listener_.notice(message);
}

Job Job::part(double from, double to) const {
  return reported_as([from, to](double fraction) { return from + (fraction * (to - from)); });
}

Job Job::reported_as(std::function<double(double)> shown) const {
  Job job = *this;
  if (listener_.progress)
    job.listener_.progress = [whole = listener_.progress, shown = std::move(shown)](double fraction) {
      whole(shown(fraction));
    };
  return job;
}

Job Job::quiet() const {
  Job job = *this;
  job.listener_.progress = nullptr;
  return job;
}

Job Job::alone() const {
  Job job = quiet();
  job.alone_ = true;
  return job;
}

Job Job::limited_to(double seconds) const {
  Job job = *this;
  job.deadline_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(static_cast<std::int64_t>(1000 * seconds));
  return job;
}

Job Job::together() const {
  Job job = *this;
  job.alone_ = false;
  return job;
}

void Job::for_each(std::size_t count, const std::function<void(std::size_t)>& unit) const {
  std::mutex report_mutex;
  std::size_t done = 0;
  const auto loop = std::make_shared<Loop>();
  loop->count = count;
  loop->unit = [&](std::size_t index) {
    // The cancel is checked after a unit, not before: a pipeline waits for every unit once started.
    unit(index);
    const std::scoped_lock lock(report_mutex);
    progress(static_cast<double>(++done) / static_cast<double>(count));
  };
  check();
  for (std::size_t helper = 1; helper < std::min<std::size_t>(threads(), count); ++helper) {
    help(*scheduler_, priority_, loop);
  }
  while (loop->run_one()) {
  }
  std::unique_lock lock(loop->mutex);
  loop->idle.wait(lock, [&] { return loop->running == 0; });
  // Taken out, so that it ends on this thread and not with a late helper.
  if (loop->error) std::rethrow_exception(std::exchange(loop->error, nullptr));
}

void Job::for_each_part(std::size_t count, const std::function<void(std::size_t, const Job&)>& unit) const {
  std::mutex mutex;
  std::vector<double> fractions(count);
  double sum = 0;
  quiet().for_each(count, [&](std::size_t index) {
    Job own = *this;
    // With parts to spare, more threads inside one would only compete.
    if (count >= 4 * static_cast<std::size_t>(threads())) own.alone_ = true;
    own.listener_.progress = [&, index](double fraction) {
      const std::scoped_lock lock(mutex);
      sum += fraction - std::exchange(fractions[index], fraction);
      progress(sum / static_cast<double>(count));
    };
    unit(index, own);
    own.progress(1);
  });
}

}  // namespace hiclens
