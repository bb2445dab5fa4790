#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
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

/// A limit on the bytes of several caches together. It must outlive them.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t byte_limit) : byte_limit_(byte_limit) {}

 private:
  template <typename Key, typename Value>
  friend class Cache;

  struct Use {
    /// Removes the value from its cache, unless it is the only one there.
    std::function<void()> drop;
  };

  /// Drops the values that were used longest ago, in whichever cache.
  void fit() {
    for (auto use = uses_.begin(); bytes_ > byte_limit_ && use != uses_.end();) {
      const std::function<void()> drop = use++->drop;
      drop();
    }
  }

  std::size_t byte_limit_;
  std::size_t bytes_ = 0;
  /// The oldest first.
  std::list<Use> uses_;
  /// Also guards its caches.
  std::mutex mutex_;
};

/// Immutable results, limited in bytes; the least recently used go first. A value that one thread
/// is making is waited for by the others, not made twice.
template <typename Key, typename Value>
class Cache {
 public:
  using Pointer = std::shared_ptr<const Value>;

  explicit Cache(std::size_t byte_limit) : byte_limit_(byte_limit), budget_(own_budget_) {}
  Cache(std::size_t byte_limit, MemoryBudget& shared) : byte_limit_(byte_limit), budget_(shared) {}
  ~Cache() { clear(); }
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;

  /// `make()` returns a Pointer, whose value tells its size with `bytes()`.
  template <typename Make>
  Pointer get(const Key& key, const Job& job, Make make) {
    std::unique_lock lock(budget_.mutex_);
    while (being_made_.contains(key)) {
      made_.wait_for(lock, std::chrono::milliseconds(20));
      job.check();
    }
    if (const auto found = index_.find(key); found != index_.end()) {
      entries_.splice(entries_.end(), entries_, found->second);
      budget_.uses_.splice(budget_.uses_.end(), budget_.uses_, found->second->use);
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
    const std::scoped_lock lock(budget_.mutex_);
    while (!entries_.empty()) drop(entries_.begin());
  }

 private:
  struct Entry {
    Key key;
    Pointer value;
    std::size_t bytes;
    std::list<MemoryBudget::Use>::iterator use;
  };
  using Place = std::list<Entry>::iterator;

  void store(const Key& key, const Pointer& value) {
    const auto entry = entries_.insert(entries_.end(), {key, value, value->bytes()});
    const auto drop_unless_last = [this, entry] {
      if (entries_.size() > 1) drop(entry);
    };
    entry->use = budget_.uses_.insert(budget_.uses_.end(), {drop_unless_last});
    index_[key] = entry;
    bytes_ += entry->bytes;
    budget_.bytes_ += entry->bytes;
    while (bytes_ > byte_limit_ && entries_.size() > 1) drop(entries_.begin());
    budget_.fit();
  }

  void drop(Place entry) {
    bytes_ -= entry->bytes;
    budget_.bytes_ -= entry->bytes;
    budget_.uses_.erase(entry->use);
    index_.erase(entry->key);
    entries_.erase(entry);
  }

  std::size_t byte_limit_;
  std::size_t bytes_ = 0;
  MemoryBudget own_budget_{SIZE_MAX};
  MemoryBudget& budget_;
  std::condition_variable made_;
  std::set<Key> being_made_;
  /// The oldest first.
  std::list<Entry> entries_;
  std::map<Key, Place> index_;
};

}  // namespace hiclens
