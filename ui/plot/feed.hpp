#pragma once

#include <QDeadlineTimer>
#include <QTimer>

#include "model/workspace.hpp"

namespace hiclens::ui {

/// Keeps one computed thing of a panel in step with the view, working in the background.
class Feed : public QObject {
  Q_OBJECT

 public:
  explicit Feed(Workspace& workspace) : workspace_(workspace), request_(workspace.workers) {}

  /// Progress or a failure, to show in place of what is missing.
  [[nodiscard]] const QString& status() const { return status_; }
  [[nodiscard]] bool has_failed() const { return failed_; }
  [[nodiscard]] bool is_busy() const { return request_.is_running(); }

 signals:
  void changed();

 protected:
  [[nodiscard]] Workspace& workspace() const { return workspace_; }

  /// `work(store, job)` returns what `done` takes. `doing` names it in the status, if it takes long.
  template <typename Work, typename Done>
  void start(Priority priority, const QString& doing, const Work& work, Done done) {
    failed_ = false;
    // Work that waits for another panel's reports no progress of its own.
    QTimer::singleShot(silent_ms, this, [this, doing, own = ++started_] {
      if (own == started_ && is_busy() && status_.isEmpty()) report(doing + "…");
    });
    request_.start(
        priority, [&store = workspace_.store, work](const Job& job) { return work(store, job); },
        [this, done](auto result) {
          status_.clear();
          done(std::move(result));
          emit changed();
        },
        [this](const QString& failure) {
          failed_ = true;
          report(failure);
        },
        [this, doing, since = QDeadlineTimer(quiet_ms)](double fraction) {
          if (since.hasExpired()) report(QString("%1… %2%").arg(doing).arg(qRound(100 * fraction)));
        });
  }

  /// Cancels the work, and shows `reason` if there is one.
  void stop(const QString& reason = {}) {
    request_.cancel();
    status_ = reason;
    failed_ = !reason.isEmpty();
  }

 private:
  static constexpr int quiet_ms = 150;
  static constexpr int silent_ms = 500;

  void report(const QString& status) {
    status_ = status;
    emit changed();
  }

  Workspace& workspace_;
  Request request_;
  QString status_;
  bool failed_ = false;
  int started_ = 0;
};

}  // namespace hiclens::ui
