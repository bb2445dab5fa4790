#include <sys/resource.h>

#include <cmath>

#include "analysis/contact_summary.hpp"
#include "jobs/batch/batch.hpp"
#include "study/cells/derived_cells.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

std::shared_ptr<const Enhancer> gaussian() {
  return std::make_shared<Enhancer>(Recipe{"gaussian"}, Hardware());
}

class BatchTest : public QObject {
  Q_OBJECT

 private slots:
  void what_is_written_reads_back_the_same() {
    const Scratch scratch;
    const auto cells = cells_of(scratch.write_cell("in.cool"));
    for (const char* name : {"out.cool", "out.mcool", "out.scool", "out.tsv", "folder"}) {
      run_batch(conversion(cells, scratch / name, {}), {});
      for (const Bp resolution : {40'000, 200'000}) {
        QVERIFY2(pixels_of(scratch / name, resolution) == all_pixels(*synthetic_map({}, resolution)), name);
      }
      VERIFY_HOLDS(name == std::string("out.tsv") ? read_file(scratch / name)
                                                  : open_cell(scratch / name)->info().metadata,
                   R"("input":"in.cool")");
    }
    QVERIFY(pixels_of(scratch / "out.mcool::resolutions/80000", 80'000) ==
            all_pixels(*synthetic_map({}, 80'000)));
    VERIFY_HOLDS(refusal([&] { std::ignore = pixels_of(scratch / "out.mcool::resolutions/7"); }),
                 "/resolutions/40000");
    VERIFY_HOLDS(refusal([&] { std::ignore = pixels_of(scratch / "out.cool", 50'000); }), "such as 80 kb");
  }

  void a_reopened_prediction_is_known_for_one() {
    const Scratch scratch;
    const auto enhance = [&](const fs::path& input, const std::string& output) {
      run_batch(enhancement(cells_of(input), scratch / output, {}, gaussian()), {});
    };
    enhance(scratch.write_cell("in.cool"), "once.cool");
    enhance(scratch / "once.cool", "twice.mcool");
    run_batch(conversion(cells_of(scratch / "once.cool"), scratch / "copy.scool", {}), {});
    const Pixels stored = pixels_of(scratch / "once.cool", 40'000, {}, Values::stored);
    for (const char* name : {"once.cool", "twice.mcool", "copy.scool"}) {
      QCOMPARE(open_cell(scratch / name)->info().prediction.value_or(Prediction()).method, "gaussian");
      QVERIFY(pixels_of(scratch / name) == all_pixels(*synthetic_map()));
      QVERIFY(pixels_of(scratch / name, 40'000, {}, Values::stored) == stored);
    }
    QCOMPARE_LT(
        std::abs(total(pixels_of(scratch / "twice.mcool", 200'000, {}, Values::stored)) - total(stored)),
        0.01);
    const Pixels exact = all_pixels(*gaussian()->enhance(synthetic_map(), {}, {}));
    QVERIFY(std::ranges::equal(stored, exact, [](const Pixel& a, const Pixel& b) {
      return a.key() == b.key() && std::abs(a.value - b.value) <= b.value / 2048;
    }));
  }

  void a_cancelled_batch_resumes_and_redoes_only_what_changed() {
    const Scratch scratch;
    for (std::uint64_t seed = 0; seed < 6; ++seed)
      scratch.write_cell("cells/" + std::to_string(seed) + ".cool", {.contacts = 500, .seed = seed});
    const auto batch = [&] {
      return enhancement(cells_of(scratch / "cells"), scratch / "out.scool", {}, gaussian());
    };
    Scheduler scheduler(1);
    std::stop_source stop;
    const Job until_half(scheduler, Priority::batch, stop.get_token(), {.progress = [&](double done) {
                           if (done > 0.5) stop.request_stop();
                         }});
    QVERIFY_THROWS_EXCEPTION(Cancelled, run_batch(batch(), until_half));
    QVERIFY(!fs::exists(scratch / "out.scool"));
    scratch.write_cell("cells/0.cool", {.contacts = 700});
    const BatchResult result = run_batch(batch(), {});
    QCOMPARE(result.written, 6U);
    QCOMPARE(result.reused, 2U);
    QCOMPARE(total(pixels_of(scratch / "out.scool::/cells/0")), 700.0);
    QVERIFY(!fs::exists(scratch / "out.scool.unfinished"));
  }

  void cells_on_other_bins_are_fitted_in_or_reported() {
    const Scratch scratch;
    scratch.write_cell("cells/a.cool", {.chromosomes = {{"chr2", 17'500'000}}, .contacts = 500});
    scratch.write_cell("cells/b.cool");
    scratch.write_cell("cells/c.cool", {.chromosomes = {{"chr2", 9'000'000}}, .contacts = 500});
    const BatchResult result =
        run_batch(enhancement(cells_of(scratch / "cells"), scratch / "out.scool", {}, gaussian()), {});
    VERIFY_HOLDS(result.problems.at(0).message, "c.cool: it is on another assembly");
    QCOMPARE(names_of(cells_of(scratch / "out.scool")), std::vector<std::string>({"a", "b"}));
    QCOMPARE(total(pixels_of(scratch / "out.scool::/cells/b")), 30'000.0);
  }

  void odd_names_stay_themselves() {
    const Scratch scratch;
    std::vector<std::string> names{"..", "<b>x</b>", "=1+1", "a/b", "细胞"};
    std::vector<CellEntry> cells(names.size(),
                                 cells_of(scratch.write_cell("in.cool", {.contacts = 50})).front());
    for (std::size_t at = 0; at < names.size(); ++at) cells[at].name = names[at];
    for (const char* output : {"out.scool", "folder"}) {
      run_batch(conversion(cells, scratch / output, {}), {});
      std::vector<std::string> found = names_of(cells_of(scratch / output));
      std::ranges::sort(found);
      QCOMPARE(found, names);
    }
  }

  void an_input_is_never_written_over() {
    const Scratch scratch;
    const auto cells = cells_of(scratch.write_cell("in.cool"));
    fs::create_symlink(scratch / "in.cool", scratch / "link.cool");
    for (const fs::path& output : {scratch / "in.cool", scratch / "link.cool", scratch.path()}) {
      VERIFY_HOLDS(refusal([&] { run_batch(conversion(cells, output, {}), {}); }), "one of the inputs");
    }
  }

  void a_full_disk_leaves_nothing_and_the_next_write_works() {
    const Scratch scratch;
    const auto cells = cells_of(scratch.write_cell("in.cool"));
    rlimit unlimited{};
    getrlimit(RLIMIT_FSIZE, &unlimited);
    for (const rlim_t bytes : {0, 3'000, 100'000}) {
      for (const char* name : {"out.cool", "out.mcool", "out.scool", "out.tsv"}) {
        const rlimit limited{bytes, unlimited.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limited);
        const std::string message =
            refusal([&] { run_batch(enhancement(cells, scratch / name, {}, gaussian()), {}); });
        setrlimit(RLIMIT_FSIZE, &unlimited);
        VERIFY_HOLDS(message, name);
        VERIFY_HOLDS(message, "the disk is full");
        QCOMPARE(scratch.contents(), std::vector<std::string>{"in.cool"});
      }
    }
    QCOMPARE(run_batch(conversion(cells, scratch / "out.cool", {}), {}).written, 1U);
  }

  void groups_are_sums_and_can_be_matched_in_depth() {
    const Scratch scratch;
    scratch.write_cell("cells/a.cool");
    scratch.write_cell("cells/b.cool", {.contacts = 5000, .seed = 2});
    const auto cells = cells_of(scratch / "cells");
    const std::vector groups{pooled_cell("both", cells), pooled_cell("small", {cells[1]})};
    const auto map = [](const CellEntry& cell) { return cell.load({})->map(200'000, {}); };
    QCOMPARE(total(all_pixels(*map(groups[0]))), 35'000.0);
    for (const CellEntry& matched : depth_matched_cells(groups, 0))
      QCOMPARE(depth_of(*map(matched), {}), depth_of(*map(cells[1]), {}));
  }

  void the_estimate_of_disk_is_within_half() {
    const Scratch scratch;
    const Batch batch = enhancement(cells_of(scratch.write_cell("in.cool")), scratch / "out.scool", {},
                                    std::make_shared<Enhancer>(Recipe(), Hardware()));
    run_batch(batch, {});
    QCOMPARE_LT(
        std::abs((estimate_batch(batch, {}).bytes / static_cast<double>(fs::file_size(batch.output))) - 1),
        0.5);
  }
};

HICLENS_SUITE(BatchTest);

}  // namespace
}  // namespace hiclens::test

#include "batch_test.moc"
