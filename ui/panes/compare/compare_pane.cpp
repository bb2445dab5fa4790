#include "panes/compare/compare_pane.hpp"

#include "common/controls.hpp"
#include "common/qt_text.hpp"
#include "export/figure_dialog.hpp"
#include "model/descriptions.hpp"
#include "model/workspace.hpp"
#include "panes/compare/boundary_table.hpp"
#include "panes/compare/comparison_plot.hpp"

namespace hiclens::ui {

namespace {

/// In the order of the list.
enum ComparedCells : std::uint8_t { enhanced_cells, raw_cells };

}  // namespace

ComparePane::ComparePane(Workspace& workspace, QWidget* parent)
    : JobPane(workspace, parent),
      groups_{make_list(this, "firstGroup", "The first group."),
              make_list(this, "secondGroup", "The second group.")},
      chromosome_(
          make_list(this, "compareChromosome", "Groups are compared on one chromosome: the one in view.")),
      method_(make_list(this, "compareMethod",
                        "Each cell's insulation is scored on its raw counts, or after the toolbar's method.",
                        {"Enhanced cells", "Raw cells"})),
      sites_(make_list(this, "compareSites",
                       "Average the maps and the insulation around the sites, genes' starts or loops of one "
                       "of your tracks.")),
      compare_(make_button(this, "compare", "Compare",
                           "On the chromosome, resolution and insulation window in view.",
                           [this] { compare(); })),
      export_(make_export_button()),
      summary_(plain_label({}, this, true)),
      plot_(new ComparisonPlot(this)),
      table_(new QTableView(this)) {
  auto* controls = new QHBoxLayout;
  for (QComboBox* box : {groups_[0], groups_[1], chromosome_, method_, sites_}) controls->addWidget(box, 1);
  controls->addWidget(compare_);
  controls->addWidget(export_);
  summary_->setObjectName("compareSummary");
  table_->setObjectName("boundaryTable");
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
  table_->verticalHeader()->setTextElideMode(Qt::ElideMiddle);
  table_->verticalHeader()->setMaximumWidth(17 * fontMetrics().height());
  table_->horizontalHeader()->setDefaultSectionSize(5 * fontMetrics().height());
  table_->hide();
  auto* splitter = new QSplitter(Qt::Vertical, this);
  splitter->addWidget(plot_);
  splitter->addWidget(table_);
  splitter->setSizes({4000, 1000});
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(controls);
  layout->addWidget(summary_);
  layout->addWidget(splitter, 1);

  connect(&workspace.view, &ViewState::changed, this, &ComparePane::list_choices);
  connect(chromosome_, &QComboBox::activated, this, [this, &view = workspace.view] {
    if (const auto chosen = view.genome().find(chromosome_->currentData().toString().toStdString()))
      view.go_to(view.genome().whole(*chosen));
  });
}

QPushButton* ComparePane::make_export_button() {
  QPushButton* button = make_menu_button(this, "Export");
  button->setEnabled(false);
  const auto add_table = [&](const QString& name, const QString& label,
                             std::filesystem::path CompareGroups::* output) {
    return add_item(button->menu(), name, label, [=, this] { export_table(name, output); });
  };
  const auto save_figure = [this] {
    export_figure(workspace(), window(), summary_->text(),
                  [comparison = result(), range = plot_->range()](const FigureSettings& figure) {
                    auto plot = std::make_unique<ComparisonPlot>(nullptr, figure);
                    plot->show_comparison(comparison);
                    plot->show_range(range);
                    return plot;
                  });
  };
  add_item(button->menu(), "comparisonFigure", "Figure…", save_figure);
  add_table("cells_by_boundaries", "Cells by boundaries (.tsv)…", &CompareGroups::boundaries);
  add_table("group_means", "Means and intervals (.tsv)…", &CompareGroups::output);
  pile_ups_ = add_table("pile_ups", "Pile-ups (.tsv)…", &CompareGroups::pile_ups);
  return button;
}

void ComparePane::showEvent(QShowEvent* /*event*/) { list_choices(); }

void ComparePane::list_choices() {
  if (!isVisible()) return;
  const ViewState& view = workspace().view;
  std::vector<std::pair<QString, QString>> groups;
  for (const CellGroup& group : workspace().experiment.project().groups) {
    if (workspace().experiment.subject(group.name, true))
      groups.emplace_back(to_qt(group.name), to_qt(group.name));
  }
  for (const int side : {0, 1}) refill(*groups_.at(side), groups, side);
  std::vector<std::pair<QString, QString>> sites{{"No pile-up", ""}};
  for (const std::filesystem::path& file : view.track_files())
    sites.emplace_back("Pile up " + view.track_name(file), shown(file));
  refill(*sites_, sites, 0);
  list_chromosomes();
  const bool has_chromosome = view.subject() && !view.locus().whole_genome;
  compare_->setEnabled(groups.size() >= 2 && has_chromosome);
  if (!result())
    summary_->setText(groups.size() < 2 ? "Make two groups in the Cells tab to compare them here."
                                        : "Choose two groups and a chromosome, then Compare.");
  if (result() && view.subject() && view.locus().chromosome == result()->chromosome.name) {
    plot_->show_range({static_cast<double>(view.columns().start), static_cast<double>(view.columns().end)});
  }
}

void ComparePane::list_chromosomes() {
  const ViewState& view = workspace().view;
  chromosome_->setEnabled(view.subject() != nullptr);
  if (!view.subject()) return;
  std::vector<std::pair<QString, QString>> names;
  if (view.locus().whole_genome) names.emplace_back("Choose a chromosome", "");
  for (const Chromosome& chromosome : view.genome().chromosomes())
    names.emplace_back(to_qt(chromosome.name), to_qt(chromosome.name));
  refill(*chromosome_, names);
  chromosome_->setCurrentIndex(view.locus().whole_genome ? 0 : view.columns().chromosome);
}

void ComparePane::compare() {
  const ViewState& view = workspace().view;
  CompareGroups wanted;
  for (const QComboBox* box : groups_) wanted.groups.push_back(box->currentData().toString().toStdString());
  wanted.choice = {view.resolution(), view.locus().chromosome};
  wanted.window = view.settings().insulation_bins * view.resolution();
  wanted.gc_file = view.settings().gc_file;
  wanted.sites = to_path(sites_->currentData().toString());
  wanted.output = "group_means.tsv";
  wanted.boundaries = "cells_by_boundaries.tsv";
  wanted.pile_ups = "pile_ups.tsv";
  // Its cells are thinned, so they go through the method as a group would.
  if (method_->currentIndex() == enhanced_cells)
    wanted.recipe = enhanced_values(*workspace().experiment.subject(wanted.groups.front(), true),
                                    view.settings().recipe, nullptr)
                        .recipe;
  start("Compare " + groups_[0]->currentText() + " and " + groups_[1]->currentText(), wanted);
}

void ComparePane::show_result() {
  const ResultPtr& comparison = result();
  const std::unique_ptr<QAbstractItemModel> old(table_->model());
  table_->setModel(comparison ? make_boundary_table(comparison, table_) : nullptr);
  table_->setVisible(comparison && !comparison->boundaries.empty());
  export_->setEnabled(comparison != nullptr);
  plot_->show_comparison(comparison);
  if (!comparison) {
    summary_->clear();
    return;
  }
  const QString no_table =
      comparison->boundaries.empty() ? " The cells’ sum has no TAD boundary to tabulate." : "";
  summary_->setText(to_qt(job().methods_text(*comparison)) + no_table + stale_note());
  pile_ups_->setEnabled(comparison->groups[0].pile_up.places > 0);
  plot_->show_range({0, static_cast<double>(comparison->chromosome.length)});
  list_choices();
  for (const int side : {0, 1}) {
    if (const int row = groups_.at(side)->findData(to_qt(comparison->groups.at(side).name)); row >= 0)
      groups_.at(side)->setCurrentIndex(row);
  }
}

}  // namespace hiclens::ui
