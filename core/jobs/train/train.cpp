#include "jobs/train/train.hpp"

#include <format>
#include "io/cell_names.hpp"
#include "study/maps/enhancer.hpp"

namespace hiclens {
namespace {

/// Of the learning rate.
constexpr double fine_tuning_factor = 0.1;

TrainingRequest training_request(const Train& job, Run& run) {
  std::vector<std::vector<CellEntry>> sets = run.cells_of_each_input();
  if (!job.weights.empty() && job.weights.size() != sets.size())
    throw UserError("--weights needs one number for each INPUT.");
  TrainingRequest request{.output = job.output,
                          .method = job.method,
                          .start = job.fine_tune ? shipped_model(find_method(job.method)) : job.start,
                          .architecture = job.architecture,
                          .adversarial = job.adversarial,
                          .vgg_file = job.vgg_file,
                          .resolution = job.choice.resolution,
                          .split = job.split,
                          .storage = job.float16 ? Storage::float16 : Storage::float32,
                          .plan = {.steps = job.steps,
                                   .seed = job.seed,
                                   .hardware = job.hardware,
                                   .batch = job.batch,
                                   .ratios = job.ratios}};
  request.plan.rate = job.rate.value_or(request.start.empty() ? 1 : fine_tuning_factor);
  for (std::size_t at = 0; at < sets.size(); ++at) {
    std::ranges::sort(sets[at], natural_less, &CellEntry::name);
    request.sets.push_back({std::move(sets[at]), job.weights.empty() ? 1 : job.weights[at]});
  }
  return request;
}

}  // namespace

void Train::declare(FieldList& fields) {
  const Method* chosen = method_named(method);
  const Trainer trainer = chosen != nullptr ? chosen->trainer.value_or(Trainer()) : Trainer();
  const bool undoes_thinning = trainer.target == Trainer::Target::undone_thinning;
  const bool is_shaped = trainer.has_architecture && !fine_tune && start.empty();
  constexpr const char* to_new_schicedrn = "to a new ScHiCEDRN, without --model and --fine-tune";
  const std::map<std::string, Split> splits{{"cell", Split::by_cell}, {"chromosome", Split::by_chromosome}};

  fields
      .output("output", output,
              "The model file (.safetensors). A stopped run resumes if the command is repeated")
      .is_required = !only_estimates;
  Field& network = fields
                       .add("method", method,
                            "The network. Lens learns to predict hidden contacts; the others, as published, "
                            "to undo down-sampling")
                       .labelled("Network");
  network.type = Field::Type::choice;
  for (const Method& each : methods()) {
    if (each.trainer) network.choices.push_back({each.name, each.label});
  }
  fields.add("fine-tune", fine_tune, "Start from the shipped model. That needs far fewer steps and cells")
      .labelled("Fine-tune the shipped model");
  fields.input("model", start, "Or start from this model")
      .labelled("Start from", "Random weights")
      .applies(!fine_tune, "without --fine-tune");
  fields.add("blocks", architecture.blocks, "ScHiCEDRN's residual blocks")
      .labelled("Blocks")
      .within(1, Architecture::most_blocks)
      .applies(is_shaped, to_new_schicedrn);
  fields.add("width", architecture.width, "ScHiCEDRN's channels. The published 256 need a GPU")
      .labelled("Channels")
      .within(1, Architecture::widest)
      .applies(is_shaped, to_new_schicedrn);
  fields
      .add("as-described", architecture.as_described,
           "ScHiCEDRN as its paper has it, not as its authors' code does")
      .labelled("As its paper describes it")
      .applies(is_shaped, to_new_schicedrn);
  fields.add("ratios", ratios, "The shares of the contacts that are kept in the inputs")
      .labelled("Ratios")
      .within(1e-4, 0.999)
      .applies(undoes_thinning, "to the published networks");
  fields.add("gan", adversarial, "With a discriminator, or without; by default DeepHiC and HiCSR have one")
      .labelled("With a discriminator (GAN)")
      .applies(trainer.discriminator != Trainer::Discriminator::none,
               "to ScHiCEDRN, DeepHiC and HiCSR, which have a discriminator",
               adversarial == false ? Field::Idle::noted : Field::Idle::refused)
      .implied = trainer.discriminator == Trainer::Discriminator::usual;
  fields
      .input("vgg", vgg_file,
             "Weights of VGG19 for ScHiCEDRN or VGG16 for DeepHiC; without them the loss has no such term")
      .labelled("VGG weights", "None: that term is off")
      .applies(trainer.vgg_depth > 0, "to ScHiCEDRN and DeepHiC");
  fields
      .choice("split", split, splits,
              "What is kept out of training to choose the best checkpoint. With under twelve cells it is "
              "always chromosomes")
      .labelled("Validate on")
      .choices = {{"cell", "Other cells"}, {"chromosome", "Other chromosomes"}};
  fields.add("steps", steps, "How many updates are made").labelled("Steps").within(1, 1e8);
  fields.add("batch", batch, "Windows or tiles in each update").within(1, 512);
  fields.add("weights", weights, "Each INPUT's share of the examples; equal by default").within(1e-9, 1e9);
  fields
      .add("rate", rate,
           std::format("A factor on the learning rate: 1, or {} when fine-tuning", fine_tuning_factor))
      .within(1e-9, 1e12);
  fields.add("float16", float16, "Store the weights in half the space");
  fields.add("estimate", only_estimates, "Only say how long it would take");
  declare_common(fields, {.region = false, .seed = true, .device = true, .precision = true});
  if (undoes_thinning)
    std::ranges::find(fields, "resolution", &Field::name)->labelled("Resolution", "The cells' own, or 40 kb");
}

double Train::estimate(Run& run) const {
  return estimate_training(training_request(*this, run), run.stage("Trying"));
}

Report Train::run(Run& run, const TrainingListener& listener) const {
  if (only_estimates) {
    const double seconds = estimate(run);
    return {.outcome = "This would take about " + format_duration(seconds) + ".",
            .json = {{"seconds", seconds}}};
  }
  run.hold(resume_file(output));
  const TrainingRequest request = training_request(*this, run);
  return {.outcome = train_model(request, run.stage("Training"), listener),
          .json = {{"output", output}, {"steps", steps}}};
}

}  // namespace hiclens
