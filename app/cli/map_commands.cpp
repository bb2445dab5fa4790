// The commands that write maps: convert, downsample and enhance.

#include <format>

#include "base/files.hpp"
#include "io/cell_names.hpp"
#include "io/models/model_file.hpp"
#include "method_options.hpp"
#include "session.hpp"
#include "study/cells/derived_cells.hpp"
#include "subject_options.hpp"

namespace hiclens::cli {
namespace {

constexpr const char* map_output = "A .cool, .mcool, .scool or .tsv file, or a folder for one .cool a cell";

struct Pooling {
  SubjectOptions subject;
  bool all = false;
  bool by_label = false;
  bool match_depth = false;
};

void add_pooling(CLI::App& command, Pooling& pooling) {
  command.add_flag("--pool", pooling.all, "Sum the cells into one map");
  command.add_flag("--pool-by-label", pooling.by_label, "Sum the cells of each label into one map")
      ->excludes("--pool");
  command
      .add_flag("--match-depth", pooling.match_depth, "Thin each label's map to the depth of the shallowest")
      ->needs("--pool-by-label");
  add_subject_options(command, pooling.subject);
  command.get_option("--group")->excludes("--pool")->excludes("--pool-by-label");
}

std::vector<CellEntry> pooled_cells(Session& session, const Pooling& pooling) {
  if (!pooling.subject.group.empty()) return {session.groups({pooling.subject.group}).front()->entry};
  std::vector<CellEntry> cells = session.cells();
  if (pooling.all) return {pooled_cell(cell_name_of(session.output), std::move(cells))};
  if (!pooling.by_label) return cells;
  if (session.labels().empty()) throw UserError("--pool-by-label needs --labels.");
  std::map<std::string, std::vector<CellEntry>> members;
  for (CellEntry& cell : cells) {
    const auto label = session.labels().find(cell.name);
    const bool labelled = label != session.labels().end() && !label->second.label.empty();
    members[labelled ? label->second.label : "unlabelled"].push_back(std::move(cell));
  }
  std::vector<CellEntry> pools;
  pools.reserve(members.size());
  for (auto& [label, group] : members) pools.push_back(pooled_cell(label, std::move(group)));
  return pooling.match_depth ? depth_matched_cells(pools, session.seed) : pools;
}

std::vector<CellEntry> chosen_cells(Session& session, const Pooling& pooling) {
  std::vector<CellEntry> cells = pooled_cells(session, pooling);
  for (CellEntry& cell : cells) {
    if (pooling.subject.fraction < 1) cell = thinned_cell(cell, pooling.subject.fraction);
  }
  return cells;
}

void enhance(Session& session, Recipe recipe, const Pooling& pooling, const std::filesystem::path& zeros) {
  if (session.output.empty() && zeros.empty()) throw UserError("Name the output with -o.");
  require_not_inputs({zeros}, {recipe.model_file, recipe.bulk_file});
  if (recipe.region.empty()) recipe.region = session.choice.region;
  if (recipe.region == "all") recipe.region.clear();
  const std::vector<CellEntry> cells = chosen_cells(session, pooling);
  check_recipe(session, recipe);
  // Cells that --cells leaves out are not written, but the others still draw on them.
  const bool pools =
      pooling.all || pooling.by_label || !pooling.subject.group.empty() || pooling.subject.fraction < 1;
  const auto enhancer = std::make_shared<Enhancer>(recipe, session.hardware,
                                                   cohort_of(session, pools ? cells : session.all_cells()));
  const Batch calls = enhancement(cells, zeros, session.choice, enhancer, Layer::structural_zeros);
  if (!zeros.empty()) {
    if (!enhancer->method().calls_zeros)
      throw UserError(
          "Only pooled and the published methods over many cells call structural zeros. Leave out --zeros.");
    session.check_second_output(calls);
  }
  // The method starts up while the first cell is read. If it fails, it fails again when needed.
  const std::jthread warm_up([&, starting = session.job("Starting")] {
    try {
      enhancer->warm_up(starting);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
  });
  if (session.output.empty()) {
    session.run(calls);
    return;
  }
  session.run(enhancement(cells, session.output, session.choice, enhancer));
  if (!zeros.empty()) session.run_second(calls);
  session.say(std::format(
      "Enhanced with {} on the {}. The values are predictions; the input's counts are in raw_count.",
      enhancer->method().label, enhancer->device()));
}

}  // namespace

void add_convert(CLI::App& app, Session& session) {
  const auto pooling = std::make_shared<Pooling>();
  CLI::App& command = session.add_command(
      app, "convert", "Write contacts in another format or resolution", [&session, pooling] {
        session.run(conversion(chosen_cells(session, *pooling), session.output, session.choice,
                               pooling->subject.raw ? Values::raw : Values::stored));
      });
  session.add_output(command, map_output);
  add_pooling(command, *pooling);
}

void add_downsample(CLI::App& app, Session& session) {
  const auto thinning = std::make_shared<Thinning>();
  const auto rest = std::make_shared<std::filesystem::path>();
  CLI::App& command = session.add_command(
      app, "downsample", "Keep a random part of the contacts", [&session, thinning, rest] {
        const std::vector<CellEntry> cells = session.cells();
        const Batch others = downsampling(cells, *rest, session.choice, *thinning, session.seed, true);
        if (!rest->empty()) session.check_second_output(others);
        session.run(downsampling(cells, session.output, session.choice, *thinning, session.seed, false));
        if (!rest->empty()) session.run(others);
      });
  session.add_output(command, map_output);
  CLI::Option_group& amount = *command.add_option_group("How much to keep");
  amount.add_option("--fraction", thinning->fraction, "Keep each contact with this chance")
      ->check(CLI::Range(1e-9, 1.0));
  amount.add_option("--contacts", thinning->contacts, "Keep exactly this many off-diagonal contacts")
      ->check(CLI::Range(1.0, 1e15));
  amount.require_option(1);
  command.add_option("--rest", *rest, "Write the contacts that were not kept here");
}

void add_enhance(CLI::App& app, Session& session) {
  const auto recipe = std::make_shared<Recipe>();
  const auto pooling = std::make_shared<Pooling>();
  const auto zeros = std::make_shared<std::filesystem::path>();
  CLI::App& command = session.add_command(
      app, "enhance", "Predict the contacts that the experiment missed",
      [&session, &app, recipe, pooling, zeros] {
        // A model says which method it is for.
        if (app.get_subcommand("enhance")->count("--method") == 0 && !recipe->model_file.empty())
          recipe->method = read_model(recipe->model_file).method;
        enhance(session, *recipe, *pooling, *zeros);
      });
  session.add_output(command, map_output);
  command.get_option("--output")->required(false);
  add_method_options(command, *recipe, "The method:");
  command.get_option("--only-in")
      ->description("Run the method within this region, or in “all”; by default within --region");
  command.add_option("--zeros", *zeros, "Write the structural zeros, as maps of the chance of being one");
  add_pooling(command, *pooling);
}

}  // namespace hiclens::cli
