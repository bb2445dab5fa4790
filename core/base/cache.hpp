#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "base/job.hpp"

namespace hiclens {

/// A plain value, for a cache.
template <typename Value>
struct Small {
  Value value;

  [[nodiscard]] static std::size_t bytes() { return 128; }
};

/// Immutable results, limited in bytes; the least recently used go first. A value that one thread
/// is making is waited for by the others, not made twice.
template <typename Key, typename Value>
class Cache {
 public:
  using Pointer = std::shared_ptr<const Value>;

  explicit Cache(std::size_t byte_limit) : byte_limit_(byte_limit) {}

  /// `make()` returns a Pointer, whose value tells its size with `bytes()`.
  template <typename Make>
  Pointer get(const Key& key, const Job& job, Make make) {
    std::unique_lock lock(mutex_);
    while (being_made_.contains(key)) {
      made_.wait_for(lock, std::chrono::milliseconds(20));
      job.check();
    }
    if (const auto found = index_.find(key); found != index_.end()) {
      entries_.splice(entries_.begin(), entries_, found->second);
      return found->second->value;
    }
    being_made_.insert(key);
    lock.unlock();
    const auto release = [&] {
      lock.lock();
      being_made_.erase(key);
      made_.notify_all();
    };
    Pointer value;
    try {
      value = make();
    } catch (...) {
      release();
      throw;
    }
    release();
    store(key, value);
    return value;
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    entries_.clear();
    index_.clear();
    bytes_ = 0;
  }

 private:
  struct Entry {
    Key key;
    Pointer value;
    std::size_t bytes;
  };

  void store(const Key& key, const Pointer& value) {
    entries_.push_front({key, value, value->bytes()});
    index_[key] = entries_.begin();
    bytes_ += entries_.front().bytes;
    while (bytes_ > byte_limit_ && entries_.size() > 1) {
      bytes_ -= entries_.back().bytes;
      index_.erase(entries_.back().key);
      entries_.pop_back();
    }
  }

  std::size_t byte_limit_;
  std::size_t bytes_ = 0;
  std::mutex mutex_;
  std::condition_variable made_;
  std::set<Key> being_made_;
  std::list<Entry> entries_;
  std::map<Key, typename std::list<Entry>::iterator> index_;
};

}  // namespace hiclens
