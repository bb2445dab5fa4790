#include "jobs/train/training.hpp"
#include "session.hpp"
#include "study/maps/enhancer.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  TrainingRequest request;
  std::vector<double> weights;
  std::optional<double> rate;
  bool fine_tune = false;
  bool estimate = false;
};

void run(Session& session, Options& options) {
  if (options.weights.empty()) options.weights.assign(session.inputs.size(), 1);
  if (options.weights.size() != session.inputs.size())
    throw UserError("--weights needs one number for each INPUT.");
  if (!session.choice.region.empty()) throw UserError("Training uses whole cells. Leave out --region.");
  TrainingRequest& request = options.request;
  if (options.fine_tune) request.start = shipped_model(find_method(request.method));
  if (request.architecture != Architecture() &&
      (lower_case(request.method) != "schicedrn" || !request.start.empty())) {
    throw UserError("--blocks, --width and --as-described shape a new ScHiCEDRN only.");
  }
  for (std::size_t at = 0; at < session.inputs.size(); ++at)
    request.sets.push_back({session.cells({session.inputs[at]}), options.weights[at]});
  request.output = session.output;
  request.resolution = session.choice.resolution;
  request.plan.seed = session.seed;
  request.plan.hardware = session.hardware;
  request.plan.rate = options.rate.value_or(request.start.empty() ? 1 : 0.1);
  if (options.estimate) {
    const double seconds = estimate_training(request, session.job("Trying"));
    session.say("This would take about " + format_duration(seconds) + ".");
    session.print({{"seconds", seconds}});
    return;
  }
  session.say(train_model(request, session.job("Training")));
  session.print({{"output", session.output}, {"steps", request.plan.steps}});
}

}  // namespace

void add_train(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  TrainingRequest& request = options->request;
  CLI::App& command =
      session.add_command(app, "train", "Train a network on raw cells; each INPUT is one data set",
                          [&session, options] { run(session, *options); });
  session.add_output(command,
                     "The model file (.safetensors). A stopped run resumes if the command is repeated");
  command.add_option("--method", request.method, "lens, schicedrn, deephic, hicsr, hicplus or loopenhance")
      ->capture_default_str();
  command.add_option("--steps", request.plan.steps, "Updates")
      ->check(CLI::Range(1, 100'000'000))
      ->capture_default_str();
  command.add_option("--batch", request.plan.batch, "Windows or tiles in each update")
      ->check(CLI::Range(1, 512))
      ->capture_default_str();
  add_list(command, "--weights", options->weights, "Each INPUT's share of the examples; equal by default")
      ->check(CLI::PositiveNumber);
  command.add_option("--model", request.start, "Fine-tune this model, in place of starting afresh");
  command.add_flag("--fine-tune", options->fine_tune, "Fine-tune the shipped model")->excludes("--model");
  command.add_option("--rate", options->rate, "A factor on the learning rate: 1, or 0.1 when fine-tuning")
      ->check(CLI::PositiveNumber);
  add_choice(command, "--split", request.split,
             {{"cell", Split::by_cell}, {"chromosome", Split::by_chromosome}},
             "What is kept out for validation");
  command.add_flag_callback(
      "--float16", [&request] { request.storage = Storage::float16; }, "Store the weights in half the space");
  command.add_flag("--estimate", options->estimate, "Only say how long it would take");
  const std::string group = "Published networks";
  add_list(command, "--ratios", request.plan.ratios,
           "The shares of contacts kept in inputs (0.75,0.45,0.1,0.02)")
      ->check(CLI::Range(1e-4, 0.999))
      ->group(group);
  command
      .add_flag("--gan,!--no-gan", request.adversarial,
                "With a discriminator; by default DeepHiC and HiCSR are")
      ->group(group);
  command
      .add_option("--vgg", request.vgg_file,
                  "Weights of VGG19 for ScHiCEDRN or VGG16 for DeepHiC; without them that term is off")
      ->group(group);
  command.add_option("--blocks", request.architecture.blocks, "ScHiCEDRN's residual blocks")
      ->check(CLI::Range(1, Architecture::most_blocks))
      ->capture_default_str()
      ->group(group);
  command.add_option("--width", request.architecture.width, "ScHiCEDRN's channels")
      ->check(CLI::Range(1, Architecture::widest))
      ->capture_default_str()
      ->group(group);
  command
      .add_flag("--as-described", request.architecture.as_described,
                "ScHiCEDRN as the article has it, not as its code does")
      ->group(group);
}

}  // namespace hiclens::cli
