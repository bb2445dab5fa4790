#pragma once

#include <QElapsedTimer>

#include <deque>
#include <map>

#include "queue/workers.hpp"

namespace hiclens {
struct Command;
}

namespace hiclens::ui {

/// The long jobs that the user can watch and cancel.
class JobList : public QObject {
  Q_OBJECT

 public:
  /// Jobs that write results wait their turn. The others start at once: a training can last for hours.
  enum class Kind : std::uint8_t { opening, writing, training };

  struct Entry {
    QString title;
    Kind kind = Kind::opening;
    double fraction = 0;
    /// Not valid while it waits.
    QElapsedTimer clock;
    std::stop_source stop;
    std::shared_ptr<const Command> command;

    /// "61%, 40 s left", "waiting" or "cancelling".
    [[nodiscard]] QString status() const;
  };

  explicit JobList(Workers& workers) : workers_(workers) {}

  /// `done` takes what `work` returns; it is not called after a failure or a cancel, nor once `receiver` is
  /// gone. Returns the job's id.
  template <typename Work, typename Done>
  int add(QObject* receiver, const QString& title, Kind kind, Work work, Done done) {
    auto [run, deliver] = hand_over(std::move(work), std::move(done));
    return enqueue(title, kind, run, [alive = QPointer(receiver), deliver] {
      if (alive) deliver();
    });
  }

  /// How the command line does the same job; may be null.
  void set_command(int id, const std::shared_ptr<const Command>& command);
  void cancel(int id);
  void cancel_all(Kind kind);

  [[nodiscard]] const std::map<int, Entry>& entries() const { return entries_; }
  [[nodiscard]] bool is_writing() const;
  /// Of the job that ended last.
  [[nodiscard]] const std::shared_ptr<const Command>& last_command() const { return last_command_; }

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
  std::shared_ptr<const Command> last_command_;
  int next_id_ = 0;
};

}  // namespace hiclens::ui
