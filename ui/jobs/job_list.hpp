#pragma once

#include <QElapsedTimer>

#include <deque>
#include <map>

#include "jobs/workers.hpp"

namespace hiclens::ui {

/// The long jobs that the user can watch and cancel.
class JobList : public QObject {
  Q_OBJECT

 public:
  /// Jobs that write results wait their turn; jobs that open something start at once.
  enum class Kind : std::uint8_t { opening, writing };

  struct Entry {
    QString title;
    Kind kind = Kind::opening;
    double fraction = 0;
    /// Not valid while it waits.
    QElapsedTimer clock;
    std::stop_source stop;

    /// "61%, 40 s left", "waiting" or "cancelling".
    [[nodiscard]] QString status() const;
  };

  explicit JobList(Workers& workers) : workers_(workers) {}

  /// `done` takes what `work` returns; it is not called after a failure or a cancel. Returns the job's id.
  template <typename Work, typename Done>
  int add(const QString& title, Kind kind, Work work, Done done) {
    auto [run, deliver] = hand_over(std::move(work), std::move(done));
    return enqueue(title, kind, run, deliver);
  }

  void cancel(int id);
  void cancel_all(Kind kind);

  [[nodiscard]] const std::map<int, Entry>& entries() const { return entries_; }
  [[nodiscard]] bool is_writing() const { return !writers_.empty(); }

 signals:
  void changed();
  void failed(const QString& message);
  /// What a job did, in a line.
  void reported(const QString& message);

 private:
  struct Writer {
    int id;
    std::function<void()> launch;
  };

  int enqueue(const QString& title, Kind kind, const std::function<void(const Job&)>& work,
              const std::function<void()>& done);
  void remove(int id);

  Workers& workers_;
  std::map<int, Entry> entries_;
  /// The first is running.
  std::deque<Writer> writers_;
  int next_id_ = 0;
};

}  // namespace hiclens::ui
