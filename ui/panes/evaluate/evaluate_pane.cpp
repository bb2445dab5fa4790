#include "panes/evaluate/evaluate_pane.hpp"

#include <QHeaderView>
#include <QSplitter>
#include <QTableWidget>

#include <algorithm>
#include <cmath>
#include <format>

#include "common/controls.hpp"
#include "common/prompts.hpp"
#include "export/figure_dialog.hpp"
#include "forms/cell_choice.hpp"
#include "jobs/declare/command.hpp"
#include "panes/evaluate/score_plot.hpp"

namespace hiclens::ui {
namespace {

constexpr auto evaluate_invitation =
    "Evaluate hides half of each cell’s contacts, runs the methods on the other half, and tells you which "
    "predicts the hidden ones best.";

/// In the order of the list.
enum Extent : std::uint8_t { sampled_places, region_in_view, whole_cells };

bool has_values(const Evaluation& evaluation, const Measure& measure) {
  return std::ranges::any_of(evaluation.methods, [&](const MethodScores& method) {
    return !std::isnan(method.over_cells(measure.name).mean);
  });
}

}  // namespace

EvaluatePane::EvaluatePane(Workspace& workspace, QWidget* parent)
    : JobPane(workspace, parent),
      cells_(named(new CellChoice(workspace, this), "evaluateCells", {})),
      resolution_(make_list(this, "evaluateResolution", "The bin size at which the methods are tried.")),
      where_(make_list(this, "evaluateWhere",
                       "A sample of up to eight cells and a few places answers within a minute.",
                       {"Up to 8 of them, at sampled places", "Up to 8 of them, in the maps’ region",
                        "Every one, whole (slow)"})),
      verdict_(named(plain_label(evaluate_invitation, this, true), "verdict", {})),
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
    if (method.origin == Method::Origin::baseline) continue;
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
    workspace().view.change([this](ProjectView& view) {
      view.recipe = result()->recommended().recipe.value();
      view.resolution = result()->resolution;
      view.prefer_stored = false;
    });
    emit maps_requested();
  });
  measure_ = make_list(this, "measure", "The measure that is drawn beside held-out bits.");
  measure_->setMinimumContentsLength(22);
  connect(measure_, &QComboBox::activated, this, &EvaluatePane::show_measure);
  QPushButton* exports = make_menu_button(this, "Export");
  add_item(exports->menu(), "scoreFigure", "Figure…", [this] {
    export_figure(workspace(), window(), to_qt(result()->describe() + " " + result()->verdict()),
                  [evaluation = result(),
                   measure = measure_->currentData().toString().toStdString()](const FigureSettings& figure) {
                    auto plot = std::make_unique<ScorePlot>(nullptr, figure);
                    plot->show_scores(evaluation, measure);
                    return plot;
                  });
  });
  add_item(exports->menu(), "scoreSheet", "Every cell’s scores (.tsv)…",
           [this] { export_table("scores", &Evaluate::output); });
  auto* row = new QHBoxLayout;
  row->addWidget(use_);
  row->addStretch();
  for (QWidget* part : std::initializer_list<QWidget*>{plain_label("Also show", this), measure_, exports})
    row->addWidget(part);
  return row;
}

void EvaluatePane::showEvent(QShowEvent* /*event*/) { list_resolutions(); }

void EvaluatePane::list_resolutions() {
  const ViewState& view = workspace().view;
  if (!isVisible() || !view.subject()) return;
  std::vector<std::pair<QString, QString>> sizes{{to_qt(format_bp(view.resolution())) + " (maps)", "0"}};
  for (const Bp size : view.resolutions()) sizes.emplace_back(to_qt(format_bp(size)), QString::number(size));
  refill(*resolution_, sizes);
}

void EvaluatePane::run() {
  const ViewState& view = workspace().view;
  if (!view.subject()) return;
  const Bp resolution = resolution_->currentData().toLongLong();
  Evaluate wanted;
  wanted.cells = names_of(cells_->cells());
  if (wanted.cells.empty()) {
    show_message(window(), "None of these cells passes the filters.");
    return;
  }
  wanted.choice.resolution = resolution > 0 ? resolution : view.resolution();
  if (where_->currentIndex() == region_in_view)
    wanted.choice.region = format_region(view.genome(), view.columns());
  wanted.everything = where_->currentIndex() == whole_cells;
  wanted.boundaries = boundaries_;
  wanted.truth = truth_;
  for (const QAction* item : methods_->menu()->actions()) {
    if (!item->isChecked() || !item->data().isValid()) continue;
    // The toolbar's method is tried with its settings and its model.
    const std::string method = item->data().toString().toStdString();
    const Recipe& own = view.settings().recipe;
    const bool has_settings = method == own.method && own != Recipe{.method = method};
    wanted.tried.push_back(has_settings ? std::string(Evaluate::saved_method) : method);
  }
  start("Evaluate", wanted);
}

void EvaluatePane::show_result() {
  const ResultPtr& evaluation = result();
  if (!evaluation) {
    results_->hide();
    verdict_->setText(evaluate_invitation);
    verdict_->setToolTip({});
    return;
  }
  verdict_->setText(to_qt(evaluation->verdict()) + stale_note());
  verdict_->setToolTip(plain_tooltip(to_qt(evaluation->describe())));
  use_->setVisible(evaluation->can_judge() && evaluation->recommended().recipe.has_value());
  use_->setText(menu_text("Use " + to_qt(evaluation->recommended().label)));
  std::vector<std::pair<QString, QString>> others;
  for (const Measure& measure : std::span(measures()).subspan(1)) {
    const QString name = to_qt(measure.family);
    const QString label = to_qt(measure.family_label);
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
  table_->setRowCount(static_cast<int>(result()->methods.size()));
  table_->setColumnCount(0);
  for (int row = 0; const MethodScores& method : result()->methods)
    table_->setVerticalHeaderItem(row++, new QTableWidgetItem(to_qt(method.label)));
  for (const Measure& measure : measures()) {
    if (!has_values(*result(), measure)) continue;
    const int column = table_->columnCount();
    table_->insertColumn(column);
    table_->setHorizontalHeaderItem(column, new QTableWidgetItem(to_qt(measure.label)));
    table_->horizontalHeaderItem(column)->setToolTip(plain_tooltip(to_qt(measure.help)));
    for (int row = 0; const MethodScores& method : result()->methods) {
      const double mean = method.over_cells(measure.name).mean;
      auto* item =
          new QTableWidgetItem(std::isnan(mean) ? QString() : QString::number(mean, 'f', measure.decimals));
      item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
      table_->setItem(row++, column, item);
    }
  }
  table_->resizeColumnsToContents();
}

void EvaluatePane::show_measure() {
  const std::string name = measure_->currentData().toString().toStdString();
  const auto measure = std::ranges::find(measures(), name, &Measure::family);
  help_->setText(
      to_qt(std::format("{} at {}. Dots are cells; bars are means with 95% intervals. ",
                        counted(result()->cells.size(), "cell"), format_bp(result()->resolution))) +
      (measure == measures().end() ? QString() : measure_->currentText() + ": " + to_qt(measure->help)));
  plot_->show_scores(result(), name);
}

}  // namespace hiclens::ui
