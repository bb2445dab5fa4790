#include "queue/job_list.hpp"

#include "base/text.hpp"
#include "common/qt_text.hpp"

namespace hiclens::ui {

QString JobList::Entry::status() const {
  if (stop.stop_requested()) return "cancelling";
  if (!clock.isValid()) return "waiting";
  const double elapsed = static_cast<double>(clock.elapsed()) / 1000;
  if (fraction <= 0 || elapsed < 0.3) return "starting";
  return QString("%1%, %2 left")
      .arg(qRound(100 * fraction))
      .arg(to_qt(format_duration(elapsed * (1 - fraction) / fraction)));
}

int JobList::enqueue(const QString& title, Kind kind, const std::function<void(const Job&)>& work,
                     const std::function<void()>& done) {
  const int id = next_id_++;
  entries_[id] = {.title = title, .kind = kind};
  const auto fail = [=, this](const QString& message) {
    remove(id);
    if (message.isEmpty()) {
      emit reported(title + ": cancelled.");
    } else {
      emit failed(message);
    }
  };
  const auto finish = [=, this] {
    // What was being opened is no longer wanted; what was written is there, cancel or not.
    if (kind == Kind::opening && entries_.at(id).stop.stop_requested()) {
      fail({});
      return;
    }
    // Most jobs then report more.
    if (entries_.at(id).command) emit reported(title + ": done.");
    remove(id);
    done();
  };
  const auto advance = [this, id](double fraction) {
    if (!entries_.contains(id)) return;
    entries_[id].fraction = fraction;
    emit changed();
  };
  const auto launch = [=, this] {
    entries_[id].clock.start();
    workers_.start(kind == Kind::opening ? Priority::track : Priority::batch, entries_[id].stop, work,
                   {finish, fail, advance});
  };
  if (kind == Kind::writing) writers_.push_back({id, launch});
  if (kind != Kind::writing || writers_.size() == 1) launch();
  emit changed();
  return id;
}

void JobList::remove(int id) {
  const bool was_running = !writers_.empty() && writers_.front().id == id;
  last_command_ = entries_.at(id).command;
  entries_.erase(id);
  std::erase_if(writers_, [id](const Writer& writer) { return writer.id == id; });
  if (was_running && !writers_.empty() && !entries_[writers_.front().id].clock.isValid())
    writers_.front().launch();
  emit changed();
}

bool JobList::is_writing() const {
  return std::ranges::any_of(entries_, [](const auto& job) { return job.second.kind != Kind::opening; });
}

void JobList::set_command(int id, const std::shared_ptr<const Command>& command) {
  entries_.at(id).command = command;
  emit changed();
}

void JobList::cancel(int id) {
  const auto entry = entries_.find(id);
  if (entry == entries_.end()) return;
  entry->second.stop.request_stop();
  // One that still waits is started now, only to end as cancelled.
  if (!entry->second.clock.isValid()) std::ranges::find(writers_, id, &Writer::id)->launch();
  emit changed();
}

void JobList::cancel_all(Kind kind) {
  for (const auto& [id, entry] : entries_) {
    if (entry.kind == kind) cancel(id);
  }
}

}  // namespace hiclens::ui
