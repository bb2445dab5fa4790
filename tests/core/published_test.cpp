#include <cmath>

#include "base/installation.hpp"
#include "jobs/train/training.hpp"
#include "study/maps/enhancer.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

TrainingRequest small_training(const Scratch& scratch) {
  return {.sets = {{cells_of(scratch.write_cell("cell.cool"))}},
          .output = scratch / "model",
          .method = "schicedrn",
          .architecture = {.blocks = 2, .width = 8},
          .plan = {.steps = 20, .rate = 5, .batch = 2}};
}

/// The differences from one row to the next.
std::array<double, 32> steps_by_place_in_tile(const ContactMap& map) {
  const Band band = read_band(map, map.bins().all(), {0, 321}, {2, 25}, {});
  std::array<double, 32> steps{};
  for (Bin row = 0; row < 320; ++row) {
    for (BinCount distance = 2; distance < 25; ++distance)
      steps.at(row % 32) += std::abs(band.at(row + 1, distance) - band.at(row, distance));
  }
  return steps;
}

class PublishedTest : public QObject {
  Q_OBJECT

 private slots:
  void every_shipped_network_keeps_each_diagonals_total_and_shows_no_seams() {
    const auto raw = synthetic_map({.chromosomes = {{"chr1", 14'000'000}}, .contacts = 60'000});
    Scheduler scheduler;
    for (const char* method : {"schicedrn", "deephic", "hicsr", "hicplus", "loopenhance"}) {
      const auto map = in_memory(Enhancer({method}, {}).enhance(raw, {}, Job(scheduler)), Job(scheduler));
      for (const BinCount distance : {1, 7, 40})
        QCOMPARE_LT(std::abs((total(all_pixels(*map), {distance, distance + 1}) /
                              total(all_pixels(*raw), {distance, distance + 1})) -
                             1),
                    1e-4);
      std::array<double, 32> steps = steps_by_place_in_tile(*map);
      std::ranges::transform(steps, steps_by_place_in_tile(*raw), steps.begin(), std::divides());
      QVERIFY2(std::ranges::max(steps) < 1.6 * std::reduce(steps.begin(), steps.end()) / 32, method);
    }
  }

  void the_shipped_models_are_small_and_say_what_they_are() {
    std::uintmax_t bytes = 0;
    for (const auto& file : fs::directory_iterator(resource_folder() / "models")) bytes += file.file_size();
    QCOMPARE_LT(bytes, 20'000'000U);
    const std::string card = model_card(read_model(shipped_model(find_method("schicedrn"))));
    VERIFY_HOLDS(card, "32 blocks of 32 channels (reduced)");
    VERIFY_HOLDS(card, "VGG loss: off");
    QCOMPARE(untrained_generator({}, 0).parameters(), 19'477'505U);
    QCOMPARE(untrained_generator({.as_described = true}, 0).parameters(), 38'360'065U - 590'080U);
    QCOMPARE(untrained_discriminator(Net::schicedrn, 0).parameters(), 5'292'801U);
    QCOMPARE(untrained_discriminator(Net::deephic, 0).parameters(), 1'146'177U);
    QCOMPARE(untrained_discriminator(Net::hicsr, 0).parameters(), 1'838'336U);
    QCOMPARE(untrained_autoencoder(0).parameters(), 296'641U);
  }

  void a_stopped_training_resumes_and_keeps_its_best_checkpoint() {
    const Scratch scratch;
    TrainingRequest request = small_training(scratch);
    request.adversarial = true;
    Scheduler scheduler;
    std::stop_source stop;
    std::vector<int> steps;
    std::vector<double> scores;
    const TrainingListener listener{
        [&](int step, const Losses&) {
          if (steps.emplace_back(step) == 9) stop.request_stop();
        },
        [&](const Checkpoint& checkpoint) { scores.push_back(checkpoint.score); }};
    QVERIFY_THROWS_EXCEPTION(
        Cancelled, train_model(request, Job(scheduler, Priority::view, stop.get_token()), listener));
    QCOMPARE(read_model(request.output).method, "schicedrn");
    TrainingRequest other = request;
    other.plan.seed = 5;
    VERIFY_HOLDS(refusal([&] { train_model(other, {}); }), "other cells or settings");
    train_model(request, Job(scheduler), listener);
    QCOMPARE(steps.size(), 20U);
    QVERIFY(!fs::exists(resume_file(request.output)));
    QCOMPARE_GT(scores.back(), scores.front());
    QCOMPARE(read_model(request.output).facts.at("validation"),
             std::format("PSNR {:.4f}", std::ranges::max(scores)));
    QCOMPARE(read_model(request.output).facts.at("validated_on"), "chr2");
  }

  void a_training_that_diverges_says_so_and_keeps_the_last_good_checkpoint() {
    const Scratch scratch;
    TrainingRequest request = small_training(scratch);
    request.plan.steps = 10;
    request.plan.rate = 1e5;
    const std::string message = refusal([&] { train_model(request, {}); });
    VERIFY_HOLDS(message, "diverged");
    VERIFY_HOLDS(message, "holds the best checkpoint");
    QCOMPARE(read_model(request.output).facts.at("best_step"), "1");
  }

  void another_methods_model_is_refused() {
    VERIFY_HOLDS(refusal([] {
                   Enhancer({.method = "deephic", .model_file = shipped_model(find_method("hicplus"))}, {});
                 }),
                 "a model of hicplus");
  }
};

HICLENS_SUITE(PublishedTest);

}  // namespace
}  // namespace hiclens::test

#include "published_test.moc"
