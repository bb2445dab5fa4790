#include "methods/neural/lens.hpp"
#include "analysis/scores/heldout.hpp"
#include "contacts/sampling.hpp"
#include "io/models/model_file.hpp"
#include "jobs/train/training.hpp"
#include "methods/neural/lens_model.hpp"
#include "study/maps/enhancer.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

class FailingNetwork final : public Network {
 public:
  [[nodiscard]] Band run(const lens::Input& /*input*/, BinRange /*rows*/,
                         BinRange /*distances*/) const override {
    throw std::runtime_error("CUDA out of memory. Tried to allocate 2 GiB");
  }
  [[nodiscard]] std::vector<Tile> run(std::span<const Tile> /*inputs*/, const Job& /*job*/) const override {
    return {};
  }
  [[nodiscard]] std::string device() const override { return "GPU (CUDA)"; }
};

/// The real backend, with a GPU that runs out of memory.
class FailingGpu final : public NeuralBackend {
 public:
  explicit FailingGpu(bool on_loading) : on_loading_(on_loading) {}

  [[nodiscard]] bool has(Device device) const override { return device == Device::cuda; }
  [[nodiscard]] std::unique_ptr<Network> load(const Model& model, Hardware hardware) const override {
    if (hardware.device == Device::cpu) return neural_backend().load(model, hardware);
    if (on_loading_) throw std::runtime_error("CUDA out of memory");
    return std::make_unique<FailingNetwork>();
  }
  [[nodiscard]] std::unique_ptr<Training> train(const Model& /*start*/, const LossParts& /*parts*/,
                                                Hardware /*hardware*/) const override {
    return nullptr;
  }

 private:
  bool on_loading_;
};

class LensTest : public QObject {
  Q_OBJECT

 private slots:
  void it_draws_nothing_on_shuffled_contacts() {
    Random random(1);
    const MapSplit halves =
        split_by_fraction(*shuffled_along_diagonals(*synthetic_map(), random, {}), 0.5, random);
    QCOMPARE_GT(score_heldout(*Enhancer({}, {}).enhance(halves.kept, {}, {}), *halves.rest, {}).strict,
                -0.05);
  }

  void a_gpu_that_fails_hands_over_to_the_cpu() {
    const auto model = std::make_shared<Model>(read_model(shipped_model(find_method("lens"))));
    const auto raw = synthetic_map();
    const Pixels expected = all_pixels(EnhancedMap(
        raw, prepare_lens(neural_backend(), {.model = model, .hardware = {Device::cpu}}, {}), 0, {}));
    Scheduler scheduler(1);
    for (const bool on_loading : {true, false}) {
      std::string notices;
      const Job job(scheduler, Priority::view, {},
                    {.notice = [&](const std::string& text) { notices += text; }});
      const FailingGpu backend(on_loading);
      const FitPtr fit = prepare_lens(backend, {.model = model}, job);
      QVERIFY(EnhancedMap(raw, fit, 0, job).fetch(raw->bins().all(), raw->bins().all(), job) == expected);
      QCOMPARE(notices, "The GPU failed or is full (CUDA out of memory). Carrying on with the CPU.");
      QVERIFY(fit->device().starts_with("CPU"));
    }
  }

  void training_learns_and_its_model_enhances() {
    const Scratch scratch;
    for (std::uint64_t seed = 2; seed < 5; ++seed)
      scratch.write_cell("cells/" + std::to_string(seed) + ".cool", {.seed = seed});
    Scheduler scheduler;
    train_model({.sets = {{cells_of(scratch / "cells")}}, .output = scratch / "model", .plan = {.steps = 60}},
                Job(scheduler));
    write_model(scratch / "untrained", lens::untrained_model(lens::default_channels, 0));
    Random random(1);
    const MapSplit halves = split_by_fraction(*synthetic_map(), 0.5, random);
    const auto score = [&](const std::string& model) {
      return score_heldout(*Enhancer({.model_file = scratch / model}, {}).enhance(halves.kept, {}, {}),
                           *halves.rest, {})
          .strict;
    };
    QCOMPARE_GT(score("model"), score("untrained") + 0.03);
    QCOMPARE(read_model(scratch / "model").facts.at("steps"), "60");
  }

  void a_damaged_or_foreign_model_is_refused() {
    const Scratch scratch;
    const std::string bytes = read_file(shipped_model(find_method("lens")));
    for (const std::size_t size : {std::size_t{3}, std::size_t{100}, bytes.size() - 4}) {
      VERIFY_HOLDS(refusal([&] { std::ignore = read_model(scratch.write("cut", bytes.substr(0, size))); }),
                   "not a whole HiCLens model");
    }
    Model model = lens::untrained_model(lens::default_channels, 0);
    model.weights.erase("level1.up.bias");
    write_model(scratch / "other", model);
    VERIFY_HOLDS(refusal([&] { std::ignore = Enhancer({.model_file = scratch / "other"}, {}).warm_up({}); }),
                 "not a Lens network");
  }

  void balanced_values_are_refused() {
    const auto map = std::make_shared<SparseMap>(Bins(genome_of({}), 40'000), Pixels{{1, 5, 0.25}});
    VERIFY_HOLDS(refusal([&] { std::ignore = Enhancer({}, {}).enhance(map, {.name = "iced"}, {}); }),
                 "iced: its values are not whole");
  }
};

HICLENS_SUITE(LensTest);

}  // namespace
}  // namespace hiclens::test

#include "lens_test.moc"
