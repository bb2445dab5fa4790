#pragma once

#include <QObject>

#include <QPointer>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>

#include "base/job.hpp"

namespace hiclens::ui {

/// Runs work on the scheduler and brings results back to the GUI thread.
class Workers : public QObject {
  Q_OBJECT

 public:
  struct Callbacks {
    /// Exactly one of these two is called, on the GUI thread. A cancel is a failure without a message.
    std::function<void()> done;
    std::function<void(const QString& message)> failed;
    /// On the GUI thread too. May be empty.
    std::function<void(double fraction)> progress;
  };

  Workers();
  /// Cancels what still runs, and waits for it.
  ~Workers() override;

  void start(Priority priority, const std::stop_source& stop, std::function<void(const Job&)> work,
             Callbacks callbacks);
  [[nodiscard]] bool is_idle() const { return running_ == 0; }

  /// A function for workers that has `show` called with its arguments on the GUI thread, as long as
  /// `receiver` lives.
  template <typename Show>
  [[nodiscard]] auto relay(QObject* receiver, const Show& show) {
    return [this, alive = QPointer(receiver), show](const auto&... values) {
      post([=] {
        if (alive) show(values...);
      });
    };
  }

 signals:
  /// Something that the user should know, such as a GPU that failed.
  void notice(const QString& message);
  void posted(QPrivateSignal);

 private:
  void post(std::function<void()> call);
  void call_next();

  // Calls cross threads under a lock of our own: ThreadSanitizer cannot see those inside Qt.
  std::mutex mutex_;
  std::deque<std::function<void()>> calls_;
  int running_ = 0;
  std::stop_source closing_;
  std::optional<Scheduler> scheduler_{std::in_place};
};

/// Splits `work`, which returns a value, and `done`, which takes it, into the two calls of Workers.
template <typename Work, typename Done>
auto hand_over(Work work, Done done) {
  const auto result = std::make_shared<std::optional<std::invoke_result_t<Work, const Job&>>>();
  return std::pair<std::function<void(const Job&)>, std::function<void()>>(
      [result, work = std::move(work)](const Job& job) { result->emplace(work(job)); },
      [result, done = std::move(done)] { done(std::move(result->value())); });
}

/// The one piece of work of its kind that is still wanted. Starting another, or destroying this,
/// cancels it, and its callbacks are then never called: a late result cannot show.
class Request {
 public:
  explicit Request(Workers& workers) : workers_(workers) {}
  ~Request() { cancel(); }
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;

  template <typename Work, typename Done>
  void start(Priority priority, Work work, Done done, const std::function<void(const QString&)>& failed = {},
             const std::function<void(double)>& progress = {}) {
    auto [run, deliver] = hand_over(std::move(work), std::move(done));
    launch(priority, std::move(run), {std::move(deliver), failed, progress});
  }

  void cancel();
  [[nodiscard]] bool is_running() const { return running_; }

 private:
  void launch(Priority priority, std::function<void(const Job&)> work, const Workers::Callbacks& callbacks);

  Workers& workers_;
  std::stop_source stop_;
  bool running_ = false;
};

}  // namespace hiclens::ui
