#include "jobs/train/training.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/stopwatch.hpp"
#include "methods/method.hpp"
#include "methods/neural/lens_model.hpp"
#include "numerics/statistics.hpp"
#include "study/maps/training_cells.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

/// A run that will take longer says so before it has gone far.
constexpr double long_run_seconds = 60;

Model first_model(const TrainingRequest& request) {
  const Method& method = find_method(request.method);
  if (!method.trainer) throw UserError(std::format("The method {} has nothing to train.", method.name));
  if (request.start.empty()) return method.trainer->untrained(request.architecture, request.plan.seed);
  Model model = read_model(request.start);
  if (model.method != method.name) {
    refuse_file(request.start, "it is not a model of " + method.label, "Choose the method " + model.method);
  }
  method.trainer->check(model);
  return model;
}

TrainingPlan complete_plan(const TrainingRequest& request, const Model& start) {
  TrainingPlan plan = request.plan;
  const Trainer& trainer = find_method(start.method).trainer.value();
  plan.loss.adversarial =
      request.adversarial.value_or(trainer.discriminator == Trainer::Discriminator::usual);
  if (plan.loss.adversarial && trainer.discriminator == Trainer::Discriminator::none) {
    throw UserError(std::format("The method {} has no discriminator.", start.method));
  }
  if (!request.vgg_file.empty())
    plan.loss.vgg = std::make_shared<Model>(
        vgg_features(read_weights(request.vgg_file), net_named(start.method).value_or(Net::hicplus)));
  if (plan.ratios.empty()) throw UserError("Choose at least one down-sampling ratio.");
  return plan;
}

std::map<std::string, std::string> facts_of(const TrainingRequest& request, const Model& start,
                                            const TrainingPlan& plan, const TrainingData& data) {
  std::size_t cells = 0;
  for (const DataSet& set : data.sets()) cells += set.cells.size();
  std::map<std::string, std::string> facts{
      {"trained_by", std::format("HiCLens {}", version())},
      {"steps", std::to_string(plan.steps)},
      {"batch", std::to_string(plan.batch)},
      {"rate", std::format("{}", plan.rate)},
      {"seed", std::to_string(plan.seed)},
      {"cells", std::to_string(cells)},
      {"validated_on", data.validated_on()},
      {"started_from", start.hash.empty() ? "random weights" : start.hash}};
  const auto architecture = recognise(start);
  if (!architecture) return facts;
  std::vector<std::string> ratios;
  ratios.reserve(plan.ratios.size());
  for (const double ratio : plan.ratios) ratios.push_back(std::format("{}", ratio));
  facts["ratios"] = listed(ratios);
  facts["architecture"] = architecture->describe();
  facts["resolution"] = format_bp(data.sets().front().cells.front()->bins().resolution());
  facts["adversarial_loss"] = plan.loss.adversarial ? "on" : "off";
  if (const int depth = vgg_depth(architecture->net); depth > 0) {
    facts["vgg_loss"] = request.vgg_file.empty()
                            ? std::format("off: no VGG{} weights were given", depth)
                            : std::format("on, with VGG{} {}", depth, plan.loss.vgg->hash.substr(0, 12));
  }
  return facts;
}

/// With those of the model that it starts from.
std::string training_cells_in(const TrainingRequest& request, const TrainingData& data, const Job& job) {
  std::set<std::string> fingerprints;
  if (!request.start.empty()) fingerprints = training_cells_of(request.start);
  for (const DataSet& set : data.sets()) {
    for (const SparseMapPtr& cell : set.cells) fingerprints.insert(cell_fingerprint(cell, job));
  }
  std::string text;
  for (const std::string& fingerprint : fingerprints) text += fingerprint + " ";
  return std::string(trimmed(text));
}

/// One training, with its files.
class TrainingRun {
 public:
  TrainingRun(const TrainingRequest& request, const TrainingListener& listener, const Job& job)
      : request_(request),
        listener_(listener),
        job_(job),
        start_(first_model(request)),
        plan_(complete_plan(request, start_)),
        data_(request.sets, start_.method, request.resolution, request.split, plan_, job.quiet()) {
    start_.facts = facts_of(request, start_, plan_, data_);
    std::string key =
        std::format("{} {} {}", start_.method, request.resolution, static_cast<int>(request.split));
    for (const auto& [name, fact] : start_.facts) key += fact + "\n";
    for (const TrainingSet& set : request.sets) {
      for (const CellEntry& cell : set.cells) key += std::format("{} {}\n", set.weight, cell.fingerprint());
    }
    key_ = hash_text(key);
    start_.facts[std::string(training_cells_fact)] = training_cells_in(request, data_, job.quiet());
    take_up();
  }

  std::string finish() {
    if (const auto vgg = start_.facts.find("vgg_loss");
        vgg != start_.facts.end() && request_.vgg_file.empty())
      job_.notice("The VGG term is " + vgg->second + ".");
    const TrainingObserver observer{
        [this](int step, const Losses& losses) { note_step(step, losses); },
        [this](int step, const Training& training) { check(step, training); },
        [this](int step, const Training& training) { save_state(step, training); }};
    std::error_code ignored;
    try {
      train(start_, data_.sets(), plan_, observer, job_, first_step_);
    } catch (const Diverged& error) {
      fs::remove(resume_file(request_.output), ignored);
      throw Diverged(error.what() + (best_step_ > 0 ? " " + describe() : " No checkpoint had been reached."));
    }
    fs::remove(resume_file(request_.output), ignored);
    return describe() + compare_with_start();
  }

 private:
  [[nodiscard]] std::string compare_with_start() const {
    if (request_.start.empty()) return {};
    const auto [score, preview] = data_.validate(first_model(request_), plan_.hardware, job_.quiet());
    return std::format(" The model that it started from scores {:.4f} there{}.", score,
                       score < best_score_ ? "" : ", so fine-tuning did not help: keep using that one");
  }

  [[nodiscard]] std::string describe() const {
    return std::format("{} holds the best checkpoint: step {}, {} {:.4f} on {}.",
                       request_.output.filename().string(), best_step_, validation_measure(start_.method),
                       best_score_, data_.validated_on());
  }

  void take_up() {
    const fs::path file = resume_file(request_.output);
    if (std::error_code unknown; !fs::exists(file, unknown)) return;
    Model state = read_weights(file);
    if (state.facts["run_key"] != key_) {
      refuse_file(file, "it is a stopped training with other cells or settings",
                  "Repeat those to resume it, delete it, or choose another output");
    }
    first_step_ = static_cast<int>(parse_number(state.facts["step"]).value_or(0));
    if (std::error_code unknown; fs::exists(request_.output, unknown)) {
      best_step_ = static_cast<int>(parse_number(state.facts["best_step"]).value_or(0));
      best_score_ = parse_number(state.facts["best_score"]).value_or(0);
    }
    start_.weights = std::move(state.weights);
    job_.notice(std::format("Resuming after step {}.", first_step_));
  }

  void note_step(int step, const Losses& losses) {
    if (listener_.stepped) listener_.stepped(step, losses);
    losses_.push_back(losses.at("loss"));
    if (step == first_step_ + 1) since_first_step_ = {};
    if (told_time_ || since_first_step_.seconds() < 3) return;
    told_time_ = true;
    const double left = since_first_step_.seconds() * (plan_.steps - step) / (step - first_step_ - 1);
    if (left > long_run_seconds)
      job_.notice("This will take about " + format_duration(left) + ". It can be stopped and resumed.");
  }

  void check(int step, const Training& training) {
    Model model{start_.method, start_.facts, training.model().weights};
    const auto [score, preview] = data_.validate(model, plan_.hardware, job_.quiet());
    if (!std::isfinite(score))
      throw Diverged(std::format("Training diverged before step {}. Try a lower learning rate.", step));
    const bool is_best = best_step_ == 0 || score > best_score_;
    if (is_best) {
      best_step_ = step;
      best_score_ = score;
      model.facts["best_step"] = std::to_string(step);
      model.facts["validation"] = std::format("{} {:.4f}", validation_measure(model.method), score);
      write_model(request_.output, model, request_.storage);
    }
    save_state(step, training);
    job_.notice(std::format("Step {}: loss {:.4g}; validation {} {:.4f}{}", step,
                            mean_of(std::exchange(losses_, {})), validation_measure(model.method), score,
                            is_best ? " (best so far)" : ""));
    if (listener_.checked) listener_.checked({step, score, is_best, preview});
  }

  void save_state(int step, const Training& training) const {
    // The last checkpoint is not resumed from; a cancel during it repeats the last step.
    if (step >= plan_.steps) return;
    Model state = training.state();
    state.method = "a stopped training";
    state.facts = {{"run_key", key_},
                   {"step", std::to_string(step)},
                   {"best_step", std::to_string(best_step_)},
                   {"best_score", std::format("{}", best_score_)}};
    write_model(resume_file(request_.output), state);
  }

  const TrainingRequest& request_;
  const TrainingListener& listener_;
  const Job& job_;
  Model start_;
  TrainingPlan plan_;
  TrainingData data_;
  std::string key_;
  int first_step_ = 0;
  int best_step_ = 0;
  double best_score_ = 0;
  std::vector<double> losses_;
  Stopwatch since_first_step_;
  bool told_time_ = false;
};

}  // namespace

std::string validation_measure(const std::string& method) {
  return find_method(method).trainer.value().validation_measure();
}

fs::path resume_file(const fs::path& output) { return fs::path(output).concat(".resume"); }

std::string train_model(const TrainingRequest& request, const Job& job, const TrainingListener& listener) {
  require_not_inputs({request.output, resume_file(request.output)}, {request.start, request.vgg_file});
  return TrainingRun(request, listener, job).finish();
}

double estimate_training(TrainingRequest request, const Job& job) {
  for (TrainingSet& set : request.sets) set.cells.resize(std::min<std::size_t>(set.cells.size(), 3));
  const Model start = first_model(request);
  const TrainingPlan plan = complete_plan(request, start);
  return training_seconds(
      start, TrainingData(request.sets, start.method, request.resolution, request.split, plan, job).sets(),
      plan, job);
}

std::string model_card(const Model& model) {
  std::string card =
      std::format("Method: {}\nParameters: {}\n", model.method, format_count(model.parameters()));
  for (const auto& [key, fact] : model.facts) {
    if (fact.empty() || key == "method" || key == "hiclens_format" || key == training_cells_fact ||
        key.empty())
      continue;
    std::string name = key;
    std::ranges::replace(name, '_', ' ');
    name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
    card += std::format("{}: {}\n", key == "vgg_loss" ? "VGG loss" : name, fact);
  }
  return card + "SHA-256: " + model.hash;
}

}  // namespace hiclens
