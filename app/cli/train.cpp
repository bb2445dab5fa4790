#include <format>
#include <iostream>

#include "session.hpp"
#include "tasks/training.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  TrainingRequest request;
  std::string method = "lens";
  std::vector<double> weights;
  std::optional<double> rate;
};

void run(Session& session, Options& options) {
  if (!find_method(options.method).learned) {
    throw UserError(std::format("The method {} has nothing to train. Choose lens.", options.method));
  }
  if (options.weights.empty()) options.weights.assign(session.inputs.size(), 1);
  if (options.weights.size() != session.inputs.size())
    throw UserError("--weights needs one number for each INPUT.");
  if (!session.choice.region.empty()) throw UserError("Training uses whole cells. Leave out --region.");
  TrainingRequest& request = options.request;
  for (std::size_t at = 0; at < session.inputs.size(); ++at) {
    request.sets.push_back({session.cells({session.inputs[at]}), options.weights[at]});
  }
  request.output = session.output;
  request.finest_resolution = session.choice.resolution;
  request.plan.seed = session.seed;
  request.plan.hardware = session.hardware;
  request.plan.rate = options.rate.value_or(request.start.empty() ? 1 : 0.1);
  train_model(request, session.job("Training"));
  session.say(std::format("Wrote {}.", session.output.string()));
  if (session.json)
    std::cout << json_text({{"output", session.output}, {"steps", request.plan.steps}}) << '\n';
}

}  // namespace

void add_train(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = session.add_command(app, "train", "Train Lens on raw cells; each INPUT is one data set",
                                          [&session, options] { run(session, *options); });
  session.add_output(command, "The model file (.safetensors)");
  command.add_option("--method", options->method, "The network to train")->capture_default_str();
  command.add_option("--steps", options->request.plan.steps, "Updates, each from 8 windows of 128 bins")
      ->check(CLI::Range(1, 100'000'000))
      ->capture_default_str();
  command.add_option("--weights", options->weights, "Each INPUT's share of the examples; equal by default")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::PositiveNumber);
  command.add_option("--model", options->request.start, "Fine-tune this model, in place of starting afresh");
  command.add_option("--rate", options->rate, "A factor on the learning rate: 1, or 0.1 when fine-tuning")
      ->check(CLI::PositiveNumber);
}

}  // namespace hiclens::cli
