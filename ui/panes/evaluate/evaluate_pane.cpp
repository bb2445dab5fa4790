#include "panes/evaluate/evaluate_pane.hpp"

#include <QHeaderView>
#include <QSplitter>
#include <QTableWidget>

#include <algorithm>
#include <cmath>
#include <format>

#include "common/controls.hpp"
#include "common/prompts.hpp"
#include "export/exports.hpp"
#include "export/figure_dialog.hpp"
#include "forms/cell_choice.hpp"
#include "jobs/commands.hpp"
#include "panes/evaluate/score_plot.hpp"

namespace hiclens::ui {
namespace {

bool has_values(const Evaluation& evaluation, const Measure& measure) {
  return std::ranges::any_of(evaluation.methods, [&](const MethodScores& method) {
    return !std::isnan(method.over_cells(measure.name).mean);
  });
}

}  // namespace

EvaluatePane::EvaluatePane(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      cells_(named(new CellChoice(workspace, this), "evaluateCells", {})),
      resolution_(make_list(this, "evaluateResolution", "The bin size at which the methods are tried.")),
      where_(make_list(this, "evaluateWhere",
                       "A sample of up to eight cells and a few places answers within a minute.",
                       {"Up to 8 of them, at sampled places", "Up to 8 of them, in the maps’ region",
                        "Every one, whole (slow)"})),
      verdict_(named(plain_label("Evaluate hides half of each cell’s contacts, runs the methods on the other "
                                 "half, and tells you which predicts the hidden ones best.",
                                 this, true),
                     "verdict", {})),
      results_(new QWidget(this)),
      help_(plain_label({}, this, true)),
      plot_(new ScorePlot(this)),
      table_(named(new QTableWidget(this), "scoreTable", {})) {
  resolution_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  QFont larger = font();
  larger.setPointSizeF(1.1 * larger.pointSizeF());
  verdict_->setFont(larger);
  verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  verdict_->setContentsMargins(2, 6, 2, 6);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setAlternatingRowColors(true);
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
  auto* splitter = new QSplitter(Qt::Vertical, this);
  splitter->addWidget(plot_);
  splitter->addWidget(table_);
  splitter->setSizes({2800, 1000});
  auto* results = new QVBoxLayout(results_);
  results->setContentsMargins({});
  results->addLayout(make_result_controls());
  results->addWidget(help_);
  results->addWidget(splitter, 1);
  results_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(make_controls());
  layout->addWidget(verdict_);
  layout->addWidget(results_, 1);
  layout->addStretch();
  connect(&workspace.view, &ViewState::changed, this, &EvaluatePane::list_resolutions);
  connect(&workspace.experiment, &Experiment::replaced, this, [this, invitation = verdict_->text()] {
    workspace_.jobs.cancel(job_);
    results_->hide();
    command_.reset();
    verdict_->setText(invitation);
    verdict_->setToolTip({});
  });
}

QLayout* EvaluatePane::make_controls() {
  auto* row = new QHBoxLayout;
  for (QComboBox* box : std::initializer_list<QComboBox*>{cells_, resolution_, where_})
    row->addWidget(box, box == resolution_ ? 1 : 2);
  row->addWidget(make_method_menu());
  row->addWidget(make_button(this, "evaluate", "Evaluate", "Your files are not changed.", [this] { run(); }));
  return row;
}

QPushButton* EvaluatePane::make_method_menu() {
  methods_ = make_menu_button(this, "All quick methods");
  methods_->setToolTip(
      "Methods that you tick are run however long they take. The raw map and smoothing are always there.");
  QMenu* menu = methods_->menu();
  const auto count = [this, menu] {
    const auto ticked = std::ranges::count_if(
        menu->actions(), [](const QAction* item) { return item->isChecked() && item->data().isValid(); });
    methods_->setText(ticked == 0 ? "All quick methods" : to_qt(counted(ticked, "method")));
  };
  for (const Method& method : methods()) {
    if (method.name == "gaussian" || method.name == "mixture") continue;
    QAction* item = add_item(menu, "evaluate_" + to_qt(method.name), to_qt(method.label), count);
    item->setCheckable(true);
    item->setData(to_qt(method.name));
  }
  menu->addSeparator();
  add_file_choice("evaluateBoundaries", "Score against known TAD boundaries (BED)…", boundaries_);
  add_file_choice("evaluateTruth", "Score simulated cells against their true means…", truth_);
  return methods_;
}

void EvaluatePane::add_file_choice(const QString& name, const QString& label, std::filesystem::path& file) {
  QAction* item = methods_->menu()->addAction(label);
  item->setObjectName(name);
  item->setCheckable(true);
  connect(item, &QAction::triggered, this, [this, item, label, &file](bool on) {
    file.clear();
    item->setChecked(false);
    if (!on) return;
    choose_file(window(), label.chopped(1), "All files (*)", [item, &file](const QString& chosen) {
      file = to_path(chosen);
      item->setChecked(true);
    });
  });
}

QLayout* EvaluatePane::make_result_controls() {
  use_ = make_button(this, "useWinner", {}, "Make it the toolbar's method, at this resolution.", [this] {
    workspace_.view.change([this](ProjectView& view) {
      view.recipe = evaluation_->recommended().recipe.value();
      view.resolution = evaluation_->resolution;
      view.prefer_stored = false;
    });
    emit maps_requested();
  });
  measure_ = make_list(this, "measure", "The measure that is drawn beside held-out bits.");
  measure_->setMinimumContentsLength(22);
  connect(measure_, &QComboBox::activated, this, &EvaluatePane::show_measure);
  QPushButton* exports = make_menu_button(this, "Export");
  add_item(exports->menu(), "scoreFigure", "Figure…", [this] {
    export_figure(workspace_, window(), to_qt(evaluation_->describe() + " " + evaluation_->verdict()),
                  [evaluation = evaluation_,
                   measure = measure_->currentData().toString().toStdString()](const FigureSettings& figure) {
                    auto plot = std::make_unique<ScorePlot>(nullptr, figure);
                    plot->show_scores(evaluation, measure);
                    return plot;
                  });
  });
  add_item(exports->menu(), "scoreSheet", "Every cell’s scores (.tsv)…", [this] {
    export_table(
        workspace_, window(), "scores",
        [evaluation = evaluation_](const std::filesystem::path& file) {
          write_evaluation(file, *evaluation);
        },
        command_);
  });
  auto* row = new QHBoxLayout;
  row->addWidget(use_);
  row->addStretch();
  for (QWidget* part : std::initializer_list<QWidget*>{plain_label("Also show", this), measure_, exports})
    row->addWidget(part);
  return row;
}

void EvaluatePane::showEvent(QShowEvent* /*event*/) { list_resolutions(); }

void EvaluatePane::list_resolutions() {
  const ViewState& view = workspace_.view;
  if (!isVisible() || !view.subject()) return;
  std::vector<std::pair<QString, QString>> sizes{{to_qt(format_bp(view.resolution())) + " (maps)", "0"}};
  for (const Bp size : view.resolutions()) sizes.emplace_back(to_qt(format_bp(size)), QString::number(size));
  refill(*resolution_, sizes);
}

void EvaluatePane::run() {
  const ViewState& view = workspace_.view;
  if (!view.subject()) return;
  const Bp resolution = resolution_->currentData().toLongLong();
  EvaluationRequest request{.cells = cells_->cells(),
                            .neighbours = workspace_.experiment.cohort()->cells(),
                            .resolution = resolution > 0 ? resolution : view.resolution()};
  request.everything = where_->currentIndex() == 2;
  request.boundaries_file = boundaries_;
  if (where_->currentIndex() == 1) request.region = format_region(view.genome(), view.columns());
  for (const QAction* item : methods_->menu()->actions()) {
    if (!item->isChecked() || !item->data().isValid()) continue;
    // The toolbar's method is tried with its settings and its model.
    const Recipe plain{item->data().toString().toStdString()};
    request.methods.push_back(plain.method == view.settings().recipe.method ? view.settings().recipe : plain);
  }
  const CommandPtr command = evaluate_command(workspace_.experiment.project(), request, truth_);
  workspace_.jobs.cancel(job_);
  job_ = workspace_.jobs.add(
      "Evaluate", JobList::Kind::opening,
      [request, truth = truth_](const Job& job) {
        EvaluationRequest whole = request;
        if (!truth.empty()) {
          Catalog found = find_cells({truth}, {}, job.quiet());
          if (found.cells.empty()) found.problems.front().rethrow();
          whole.truth = std::move(found.cells);
        }
        return std::make_shared<const Evaluation>(evaluate(whole, job));
      },
      [this, command](const std::shared_ptr<const Evaluation>& evaluation) {
        command_ = command;
        show_evaluation(evaluation);
      });
  workspace_.jobs.set_command(job_, command);
}

void EvaluatePane::show_evaluation(const std::shared_ptr<const Evaluation>& evaluation) {
  evaluation_ = evaluation;
  verdict_->setText(to_qt(evaluation->verdict()));
  verdict_->setToolTip(plain_tooltip(to_qt(evaluation->describe())));
  use_->setVisible(evaluation->can_judge() && evaluation->recommended().recipe.has_value());
  use_->setText(menu_text("Use " + to_qt(evaluation->recommended().label)));
  std::vector<std::pair<QString, QString>> others;
  for (const Measure& measure : std::span(measures()).subspan(1)) {
    const QString name = to_qt(measure.name).section('@', 0, 0);
    const QString label = measure.name.find('@') == std::string::npos
                              ? to_qt(measure.label)
                              : to_qt(measure.label).section(" at ", 0, 0) + " at the four ratios";
    if (has_values(*evaluation, measure) && std::ranges::count(others, std::pair(label, name)) == 0)
      others.emplace_back(label, name);
  }
  refill(*measure_, others, 2);
  if (const int known = measure_->findData("known_boundaries"); known >= 0) measure_->setCurrentIndex(known);
  fill_table();
  results_->show();
  show_measure();
}

void EvaluatePane::fill_table() {
  table_->clear();
  table_->setRowCount(static_cast<int>(evaluation_->methods.size()));
  table_->setColumnCount(0);
  for (int row = 0; const MethodScores& method : evaluation_->methods)
    table_->setVerticalHeaderItem(row++, new QTableWidgetItem(to_qt(method.label)));
  for (const Measure& measure : measures()) {
    if (!has_values(*evaluation_, measure)) continue;
    const int column = table_->columnCount();
    table_->insertColumn(column);
    table_->setHorizontalHeaderItem(column, new QTableWidgetItem(to_qt(measure.label)));
    table_->horizontalHeaderItem(column)->setToolTip(plain_tooltip(to_qt(measure.help)));
    for (int row = 0; const MethodScores& method : evaluation_->methods) {
      const double mean = method.over_cells(measure.name).mean;
      auto* item = new QTableWidgetItem(
          std::isnan(mean) ? QString() : QString::number(mean, 'f', measure.name.starts_with("mse") ? 5 : 3));
      item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
      table_->setItem(row++, column, item);
    }
  }
  table_->resizeColumnsToContents();
}

void EvaluatePane::show_measure() {
  const std::string name = measure_->currentData().toString().toStdString();
  const auto measure = std::ranges::find_if(
      measures(), [&](const Measure& each) { return each.name.substr(0, each.name.find('@')) == name; });
  help_->setText(
      to_qt(std::format("{} at {}. Dots are cells; bars are means with 95% intervals. ",
                        counted(evaluation_->cells.size(), "cell"), format_bp(evaluation_->resolution))) +
      (measure == measures().end() ? QString() : measure_->currentText() + ": " + to_qt(measure->help)));
  plot_->show_scores(evaluation_, name);
}

}  // namespace hiclens::ui
