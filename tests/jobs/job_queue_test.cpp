#include <QTest>

#include <algorithm>
#include <atomic>

#include "base/cache.hpp"
#include "base/error.hpp"
#include "base/random.hpp"
#include "queue/job_list.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

using ui::JobList;

/// Sums 0 … 199 on all threads, through a cache that the jobs share.
int busy_sum(Cache<std::size_t, Small<int>>& cache, const Job& job) {
  int sum = 0;
  job.pipeline(
      200,
      [&](std::size_t at) {
        return cache.get(at, job, [at] { return std::make_shared<Small<int>>(static_cast<int>(at)); })->value;
      },
      [&](int value) { sum += value; });
  return sum;
}

class JobQueueTest : public QObject {
  Q_OBJECT

 private slots:
  void every_job_ends_once_and_writers_never_overlap() {
    Cache<std::size_t, Small<int>> cache(4096);
    int written = 0;  // unguarded: only one writer may run
    ui::Workers workers;
    JobList jobs(workers);
    int ended = 0;
    int wrong_sums = 0;
    connect(&jobs, &JobList::failed, this, [&] { ++ended; });
    connect(&jobs, &JobList::reported, this, [&] { ++ended; });
    Random random(1);
    std::vector<int> order;
    for (int number = 0; number < 600; ++number) {
      const auto kind = static_cast<JobList::Kind>(uniform_below(random, 3));
      const int id = jobs.add(
          this, "job", kind,
          [&, kind, number](const Job& job) {
            if (kind == JobList::Kind::writing) ++written;
            if (number % 7 == 0) throw UserError("bad");
            return busy_sum(cache, job);
          },
          [&, kind, number](int sum) {
            ++ended;
            wrong_sums += sum == 19'900 ? 0 : 1;
            if (kind == JobList::Kind::writing) order.push_back(number);
          });
      if (uniform_below(random, 4) == 0) jobs.cancel(id - static_cast<int>(uniform_below(random, 5)));
      if (uniform_below(random, 8) == 0) QTest::qWait(1);
    }
    QTRY_VERIFY_WITH_TIMEOUT(workers.is_idle(), 120'000);
    QCOMPARE(ended, 600);
    QCOMPARE(wrong_sums, 0);
    QVERIFY(jobs.entries().empty() && std::ranges::is_sorted(order) && !order.empty());
    QCOMPARE_GE(written, std::ssize(order));
  }

  void only_the_last_request_answers() {
    Cache<std::size_t, Small<int>> cache(4096);
    ui::Workers workers;
    ui::Request request(workers);
    int latest = 0;
    std::vector<int> late;
    int answers = 0;
    for (int number = 1; number <= 500; ++number) {
      latest = number;
      request.start(
          static_cast<Priority>(number % 3), [&](const Job& job) { return busy_sum(cache, job); },
          [&, number](int /*sum*/) {
            ++answers;
            if (number != latest) late.push_back(number);
          });
      if (number % 10 == 0) QTest::qWait(1);
    }
    QTRY_VERIFY_WITH_TIMEOUT(workers.is_idle(), 120'000);
    QVERIFY(late.empty() && answers > 0 && !request.is_running());
  }

  void a_result_does_not_reach_a_receiver_that_is_gone() {
    ui::Workers workers;
    JobList jobs(workers);
    auto pane = std::make_unique<QObject>();
    int delivered = 0;
    for (QObject* receiver : {pane.get(), static_cast<QObject*>(this)})
      jobs.add(
          receiver, "job", JobList::Kind::opening, [](const Job& /*job*/) { return 1; },
          [&](int one) { delivered += one; });
    pane.reset();
    QTRY_VERIFY_WITH_TIMEOUT(workers.is_idle(), 120'000);
    QCOMPARE(delivered, 1);
  }

  void closing_cancels_what_runs() {
    std::atomic<int> running = 0;
    for (int round = 0; round < 20; ++round) {
      ui::Workers workers;
      JobList jobs(workers);
      const auto endless = [&](const Job& job) {
        const std::shared_ptr<void> counted(nullptr, [&](void* /*none*/) { --running; });
        ++running;
        while (true) job.progress(0.5);
        return 0;
      };
      for (const auto kind : {JobList::Kind::opening, JobList::Kind::writing, JobList::Kind::writing})
        jobs.add(this, "endless", kind, endless, [](int /*result*/) {});
      QTRY_COMPARE_WITH_TIMEOUT(running.load(), 2, 120'000);
    }
    QCOMPARE(running.load(), 0);
  }
};

HICLENS_SUITE(JobQueueTest);

}  // namespace

}  // namespace hiclens::test

#include "job_queue_test.moc"
