#include "base/scheduler.hpp"

#include <algorithm>

#include "base/platform.hpp"

namespace hiclens {

Scheduler::Scheduler(int threads) : threads_(threads > 0 ? threads : usable_cores()) {}

Scheduler::~Scheduler() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  for (Lane& lane : lanes_) lane.wake.notify_all();
  for (Lane& lane : lanes_) {
    for (std::thread& worker : lane.workers) worker.join();
  }
}

void Scheduler::submit(Priority priority, std::function<void()> work) {
  Lane& lane = lanes_.at(static_cast<std::size_t>(priority));
  const std::scoped_lock lock(mutex_);
  if (closing_) return;
  // Two at least, so that one long job cannot hold up its whole lane.
  while (std::ssize(lane.workers) < std::max(threads_, 2)) {
    lane.workers.emplace_back([this, priority] { serve(priority); });
  }
  lane.queue.push_back(std::move(work));
  lane.wake.notify_one();
}

void Scheduler::serve(Priority priority) {
  lower_this_thread(static_cast<int>(priority));
  Lane& lane = lanes_.at(static_cast<std::size_t>(priority));
  while (true) {
    std::unique_lock lock(mutex_);
    lane.wake.wait(lock, [&] { return closing_ || !lane.queue.empty(); });
    if (closing_) return;
    const std::function<void()> work = std::move(lane.queue.front());
    lane.queue.pop_front();
    lock.unlock();
    work();
  }
}

}  // namespace hiclens
