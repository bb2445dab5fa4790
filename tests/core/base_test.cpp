#include <atomic>
#include <future>
#include <numeric>

#include "base/cache.hpp"
#include "base/files.hpp"
#include "base/random.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

struct Kilobyte {
  [[nodiscard]] static std::size_t bytes() { return 1000; }
};

class BaseTest : public QObject {
  Q_OBJECT

 private slots:
  void sizes_are_read_as_people_write_them() {
    QCOMPARE(parse_bp("40000"), 40'000);
    QCOMPARE(parse_bp("40kb"), 40'000);
    QCOMPARE(parse_bp("1.5 Mb"), 1'500'000);
    QCOMPARE(parse_bp("9,600,000"), 9'600'000);
    for (const char* bad : {"", "kb", "-5", "1,5Mb", "nan", "40 kbs"}) QVERIFY2(!parse_bp(bad), bad);
    for (const Bp size : {1, 999, 2'500, 40'000, 1'250'000}) QCOMPARE(parse_bp(format_bp(size)), size);
    QCOMPARE(counted(1'234'567, "contact"), "1,234,567 contacts");
  }

  void a_pipeline_keeps_its_order_and_reports_to_the_end() {
    Scheduler scheduler(4);
    std::atomic<double> progress = 0;
    const Job job(scheduler, Priority::batch, {},
                  {.progress = [&](double fraction) { progress = fraction; }});
    std::vector<std::size_t> seen;
    job.pipeline(
        2000, [](std::size_t index) { return index; }, [&](std::size_t index) { seen.push_back(index); });
    std::vector<std::size_t> expected(2000);
    std::iota(expected.begin(), expected.end(), 0);
    QCOMPARE(seen, expected);
    QCOMPARE(progress.load(), 1.0);
  }

  void an_error_or_a_cancel_ends_a_pipeline() {
    Scheduler scheduler(4);
    for (std::size_t at = 0; at < 50; ++at) {
      const std::stop_source stop;
      const Job job(scheduler, Priority::view, stop.get_token());
      const auto fail = [at](std::size_t index) { return index == at ? throw UserError("unit") : index; };
      QCOMPARE(refusal([&] { job.pipeline(1000, fail, [](std::size_t) {}); }), "unit");
      std::size_t consumed = 0;
      const auto stop_there = [&, source = stop](std::size_t index) mutable {
        ++consumed;
        if (index == at) source.request_stop();
      };
      QVERIFY_THROWS_EXCEPTION(Cancelled,
                               job.pipeline(1000, [](std::size_t index) { return index; }, stop_there));
      QCOMPARE_LT(consumed, 100U);
    }
  }

  void the_view_does_not_queue_behind_batches() {
    std::promise<void> viewed;
    const std::shared_future<void> done = viewed.get_future();
    Scheduler scheduler(2);
    for (int batch = 0; batch < 4; ++batch) scheduler.submit(Priority::batch, [done] { done.wait(); });
    scheduler.submit(Priority::view, [&] { viewed.set_value(); });
    QCOMPARE(done.wait_for(std::chrono::seconds(60)), std::future_status::ready);
  }

  void a_cache_makes_a_value_once_and_drops_the_least_used() {
    Scheduler scheduler(4);
    Cache<int, Kilobyte> cache(2000);
    std::atomic<int> made = 0;
    const auto get = [&](int key) {
      cache.get(key, {}, [&] {
        ++made;
        return std::make_shared<Kilobyte>();
      });
    };
    Job(scheduler).for_each(100, [&](std::size_t) { get(1); });
    for (const int key : {2, 1, 3, 1}) get(key);
    QCOMPARE(made.load(), 3);
    get(2);
    QCOMPARE(made.load(), 4);
  }

  void caches_share_one_budget() {
    MemoryBudget budget(3000);
    Cache<int, Kilobyte> first(3000, budget);
    Cache<int, Kilobyte> second(3000, budget);
    int made = 0;
    const auto get = [&](Cache<int, Kilobyte>& cache, int key) {
      cache.get(key, {}, [&] {
        ++made;
        return std::make_shared<Kilobyte>();
      });
    };
    for (const int key : {1, 2, 3, 1}) get(first, key);
    get(second, 1);
    for (const int key : {1, 3}) get(first, key);
    QCOMPARE(made, 4);
    get(first, 2);
    QCOMPARE(made, 5);
  }

  /// The same numbers are due from every compiler and standard library.
  void seeded_draws_are_fixed() {
    Random random = random_stream(1, 2);
    std::vector<int> order{0, 1, 2, 3, 4};
    shuffle(order, random);
    QCOMPARE(order, std::vector({4, 3, 1, 0, 2}));
    const std::vector<std::int64_t> draws{binomial(random, 1000, 0.3), poisson(random, 40),
                                          std::lround(normal(random, 0, 1000)),
                                          static_cast<std::int64_t>(draw_weighted({1, 0, 5, 2}, random))};
    QCOMPARE(draws, std::vector<std::int64_t>({290, 42, 102, 2}));
  }

  void an_unfinished_output_leaves_the_old_file() {
    const Scratch scratch;
    const fs::path file = scratch.write("out.txt", "old");
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    OutputFile(file).write("new");
    QCOMPARE(read_file(file), "old");
    QCOMPARE(scratch.contents(), std::vector<std::string>{"out.txt"});
    write_file(file, "new");
    QCOMPARE(read_file(file), "new");
    QCOMPARE(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
};

HICLENS_SUITE(BaseTest);

}  // namespace
}  // namespace hiclens::test

#include "base_test.moc"
