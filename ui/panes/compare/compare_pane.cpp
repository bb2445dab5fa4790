#include "panes/compare/compare_pane.hpp"

#include "common/controls.hpp"
#include "common/qt_text.hpp"
#include "export/exports.hpp"
#include "export/figure_dialog.hpp"
#include "model/descriptions.hpp"
#include "model/workspace.hpp"
#include "panes/compare/boundary_table.hpp"
#include "panes/compare/comparison_plot.hpp"

namespace hiclens::ui {

ComparePane::ComparePane(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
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

  connect(&workspace.experiment, &Experiment::replaced, this, [this] {
    workspace_.jobs.cancel(job_);
    comparison_.reset();
    plot_->show_comparison(nullptr);
    table_->hide();
    export_->setEnabled(false);
  });
  connect(&workspace.view, &ViewState::changed, this, &ComparePane::list_choices);
  connect(chromosome_, &QComboBox::activated, this, [this, &view = workspace.view] {
    if (const auto chosen = view.genome().find(chromosome_->currentData().toString().toStdString()))
      view.go_to(view.genome().whole(*chosen));
  });
}

QPushButton* ComparePane::make_export_button() {
  QPushButton* button = make_menu_button(this, "Export");
  button->setEnabled(false);
  const auto add_table = [&](const QString& name, const QString& label, const char* option,
                             void (*write)(const std::filesystem::path&, const Comparison&)) {
    const auto save = [=, this] {
      export_table(
          workspace_, window(), name,
          [comparison = comparison_, write](const std::filesystem::path& file) { write(file, *comparison); },
          command_, option);
    };
    add_item(button->menu(), name, label, save);
  };
  const auto save_figure = [this] {
    export_figure(workspace_, window(), summary_->text(),
                  [comparison = comparison_, range = plot_->range()](const FigureSettings& figure) {
                    auto plot = std::make_unique<ComparisonPlot>(nullptr, figure);
                    plot->show_comparison(comparison);
                    plot->show_range(range);
                    return plot;
                  });
  };
  add_item(button->menu(), "comparisonFigure", "Figure…", save_figure);
  add_table("cells_by_boundaries", "Cells by boundaries (.tsv)…", "--boundaries", write_boundary_table);
  add_table("group_means", "Means and intervals (.tsv)…", "-o", write_comparison_tracks);
  return button;
}

void ComparePane::showEvent(QShowEvent* /*event*/) { list_choices(); }

void ComparePane::list_choices() {
  if (!isVisible()) return;
  const ViewState& view = workspace_.view;
  std::vector<std::pair<QString, QString>> groups;
  for (const CellGroup& group : workspace_.experiment.project().groups) {
    if (workspace_.experiment.subject(group.name, true))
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
  if (!comparison_)
    summary_->setText(groups.size() < 2 ? "Make two groups in the Cells tab to compare them here."
                                        : "Choose two groups and a chromosome, then Compare.");
  if (comparison_ && view.subject() && view.locus().chromosome == comparison_->chromosome.name) {
    plot_->show_range({static_cast<double>(view.columns().start), static_cast<double>(view.columns().end)});
  }
}

void ComparePane::list_chromosomes() {
  const ViewState& view = workspace_.view;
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
  const ViewState& view = workspace_.view;
  const auto group = [&](int side) {
    return workspace_.experiment.subject(groups_.at(side)->currentData().toString().toStdString(), true);
  };
  ComparisonRequest request{.groups = {group(0), group(1)},
                            .chromosome = view.locus().chromosome,
                            .resolution = view.resolution(),
                            .window = view.settings().insulation_bins,
                            .gc_file = view.settings().gc_file,
                            .sites_file = to_path(sites_->currentData().toString())};
  // Its cells are thinned, so they go through the method as a group would.
  if (method_->currentIndex() == 0)
    request.recipe = view.source_of({groups_[0]->currentData().toString().toStdString(), true,
                                     view.settings().recipe.method})
                         .recipe;
  const QString method =
      QString(" Insulation, corrected for coverage and with a window of %1, is that of %2.")
          .arg(to_qt(format_bp(request.window * request.resolution)),
               request.recipe ? "each cell enhanced with " +
                                    method_label({group(0), 0, PanelSource::Kind::enhanced, *request.recipe})
                              : "raw counts");
  const CommandPtr command = comparison_command(workspace_.experiment.project(), request);
  workspace_.jobs.cancel(job_);
  job_ = workspace_.jobs.add(
      "Compare " + groups_[0]->currentText() + " and " + groups_[1]->currentText(), JobList::Kind::opening,
      [&store = workspace_.store, request](const Job& job) {
        return std::make_shared<const Comparison>(compare_groups(store, request, job));
      },
      [this, method, command,
       has_sites = !request.sites_file.empty()](const std::shared_ptr<const Comparison>& comparison) {
        command_ = command;
        const int sites = comparison->groups[0].pile_up.places();
        show_comparison(comparison,
                        method + (sites > 0   ? to_qt(" Pile-ups use each group’s summed counts, at " +
                                                      counted(sites, "site") + ".")
                                  : has_sites ? " That track has no sites to pile up."
                                              : ""));
      });
  workspace_.jobs.set_command(
      job_, writing(writing(command, "group_means.tsv"), "cells_by_boundaries.tsv", "--boundaries"));
}

void ComparePane::show_comparison(const std::shared_ptr<const Comparison>& comparison,
                                  const QString& method) {
  comparison_ = comparison;
  summary_->setText(to_qt(comparison->describe()) + method +
                    (comparison->boundaries.empty() ? " The cells’ sum has no boundary to tabulate." : ""));
  plot_->show_comparison(comparison);
  plot_->show_range({0, static_cast<double>(comparison->chromosome.length)});
  const std::unique_ptr<QAbstractItemModel> old(table_->model());
  table_->setModel(make_boundary_table(comparison, table_));
  table_->setVisible(!comparison->boundaries.empty());
  export_->setEnabled(true);
  list_choices();
}

}  // namespace hiclens::ui
