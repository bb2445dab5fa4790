#include "queue/workers.hpp"

#include <QDeadlineTimer>

#include <atomic>

#include "base/platform.hpp"
#include "common/qt_text.hpp"

namespace hiclens::ui {
namespace {

constexpr qint64 progress_interval_ms = 50;

}  // namespace

Workers::Workers() { connect(this, &Workers::posted, this, &Workers::call_next, Qt::QueuedConnection); }

Workers::~Workers() {
  closing_.request_stop();
  scheduler_.reset();
}

void Workers::post(std::function<void()> call) {
  {
    const std::scoped_lock lock(mutex_);
    calls_.push_back(std::move(call));
  }
  emit posted(QPrivateSignal());
}

void Workers::call_next() {
  std::unique_lock lock(mutex_);
  const std::function<void()> call = std::move(calls_.front());
  calls_.pop_front();
  lock.unlock();
  call();
}

void Workers::start(Priority priority, const std::stop_source& stop, std::function<void(const Job&)> work,
                    Callbacks callbacks) {
  if (!scheduler_) return;
  ++running_;
  Job::Listener listener{
      .notice = [this](const std::string& text) { post([this, text] { emit notice(to_qt(text)); }); }};
  if (callbacks.progress) {
    listener.progress = [this, show = callbacks.progress,
                         last = std::make_shared<std::atomic<qint64>>(0)](double fraction) {
      const qint64 now = QDeadlineTimer::current().deadline();
      if (now - *last < progress_interval_ms) return;
      *last = now;
      post([show, fraction] { show(fraction); });
    };
  }
  const Job job(*scheduler_, priority, stop.get_token(), listener);
  scheduler_->submit(priority,
                     [this, job, stop, work = std::move(work), callbacks = std::move(callbacks)]() mutable {
                       const std::stop_callback on_closing(
                           closing_.get_token(), [source = stop]() mutable { source.request_stop(); });
                       std::optional<QString> failure;
                       try {
                         job.check();
                         work(job);
                       } catch (const Cancelled&) {
                         failure = QString();
                       } catch (const UserError& error) {
                         failure = to_qt(error.what());
                       } catch (const std::exception& error) {
                         failure = to_qt(describe_unexpected(error));
                       }
                       post([this, failure, callbacks = std::move(callbacks)] {
                         --running_;
                         if (failure) {
                           callbacks.failed(*failure);
                         } else {
                           callbacks.done();
                         }
                       });
                     });
}

void Request::cancel() {
  stop_.request_stop();
  running_ = false;
}

void Request::launch(Priority priority, std::function<void(const Job&)> work,
                     const Workers::Callbacks& callbacks) {
  cancel();
  stop_ = {};
  running_ = true;
  // While the token is not stopped, this Request is alive.
  const auto if_wanted = [this, token = stop_.get_token()](const auto& callback, bool ends) {
    return [this, token, callback, ends](const auto&... arguments) {
      if (token.stop_requested()) return;
      if (ends) running_ = false;
      if (callback) callback(arguments...);
    };
  };
  Workers::Callbacks guarded{if_wanted(callbacks.done, true), if_wanted(callbacks.failed, true)};
  if (callbacks.progress) guarded.progress = if_wanted(callbacks.progress, false);
  workers_.start(priority, stop_, std::move(work), std::move(guarded));
}

}  // namespace hiclens::ui
