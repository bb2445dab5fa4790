#include "compare/compare_pane.hpp"

#include "common/controls.hpp"
#include "common/qt_text.hpp"
#include "compare/comparison_plot.hpp"
#include "export/exports.hpp"
#include "figure/figure_dialog.hpp"
#include "model/descriptions.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

/// A column for each boundary. First each group's share of cells that have it, then the cells.
class BoundaryTable final : public QAbstractTableModel {
 public:
  BoundaryTable(std::shared_ptr<const Comparison> comparison, QObject* parent)
      : QAbstractTableModel(parent), comparison_(std::move(comparison)) {}

  [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(2 + comparison_->groups[0].cells.size() + comparison_->groups[1].cells.size());
  }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(comparison_->boundaries.size());
  }

  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (role != Qt::DisplayRole) return {};
    if (orientation == Qt::Horizontal)
      return to_qt(format_bp(comparison_->boundaries[section] * comparison_->resolution));
    const auto [side, cell] = place_of(section);
    const ComparedGroup& group = comparison_->groups.at(side);
    return to_qt(section < 2 ? group.name + ": share with a boundary" : group.cells[cell]);
  }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    const auto [side, cell] = place_of(index.row());
    const auto& calls = comparison_->groups.at(side).calls;
    if (role == Qt::TextAlignmentRole) return Qt::AlignCenter;
    if (role == Qt::ForegroundRole) return Inks::series(side);
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    if (index.row() >= 2) {
      const auto call = static_cast<std::size_t>(calls[cell][index.column()]);
      return role == Qt::DisplayRole ? std::array{"", "○", "●"}.at(call)
                                     : std::array{"Too few contacts", "No boundary", "A boundary"}.at(call);
    }
    const auto count = [&](Call call) {
      return std::ranges::count(calls, call,
                                [&](const std::vector<Call>& row) { return row[index.column()]; });
    };
    const auto judged = count(Call::boundary) + count(Call::none);
    if (role == Qt::ToolTipRole)
      return QString("%1 of the %2 cells with enough contacts").arg(count(Call::boundary)).arg(judged);
    return judged > 0 ? QString::number(100 * count(Call::boundary) / judged) + "%" : QString();
  }

 private:
  [[nodiscard]] std::pair<std::size_t, std::size_t> place_of(int row) const {
    if (row < 2) return {row, 0};
    const std::size_t first = comparison_->groups[0].cells.size();
    const auto cell = static_cast<std::size_t>(row - 2);
    return cell < first ? std::pair<std::size_t, std::size_t>(0, cell)
                        : std::pair<std::size_t, std::size_t>(1, cell - first);
  }

  std::shared_ptr<const Comparison> comparison_;
};

}  // namespace

ComparePane::ComparePane(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      groups_{new QComboBox(this), new QComboBox(this)},
      method_(new QComboBox(this)),
      sites_(new QComboBox(this)),
      compare_(new QPushButton("Compare", this)),
      export_(make_export_button()),
      summary_(plain_label({}, this, true)),
      plot_(new ComparisonPlot(this)),
      table_(new QTableView(this)) {
  auto* controls = new QHBoxLayout;
  const auto add = [&](QComboBox* box, const QString& name, const QString& tooltip) {
    box->setObjectName(name);
    box->setToolTip(tooltip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    controls->addWidget(box, 1);
  };
  add(groups_[0], "firstGroup", "The first group.");
  add(groups_[1], "secondGroup", "The second group.");
  add(method_, "compareMethod",
      "Each cell's insulation is scored on its raw counts, or after the toolbar's method.");
  add(sites_, "compareSites",
      "Average the maps and the insulation around the sites, genes' starts or loops of one of your tracks.");
  method_->addItems({"Enhanced cells", "Raw cells"});
  compare_->setObjectName("compare");
  compare_->setToolTip("On the chromosome, resolution and insulation window in view.");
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

  connect(compare_, &QPushButton::clicked, this, &ComparePane::compare);
  connect(&workspace.view, &ViewState::changed, this, &ComparePane::list_choices);
}

QPushButton* ComparePane::make_export_button() {
  QPushButton* button = make_menu_button(this, "Export");
  button->setEnabled(false);
  const auto add_table = [&](const QString& name, const QString& label,
                             void (*write)(const std::filesystem::path&, const Comparison&)) {
    const auto save = [=, this] {
      export_table(
          workspace_, window(), name,
          [comparison = comparison_, write](const std::filesystem::path& file) { write(file, *comparison); });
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
  add_table("cells_by_boundaries", "Cells by boundaries (.tsv)…", write_boundary_table);
  add_table("group_means", "Means and intervals (.tsv)…", write_comparison_tracks);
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
  for (const std::filesystem::path& file : view.settings().annotations)
    sites.emplace_back("Pile up " + shown(file.filename()), shown(file));
  refill(*sites_, sites, 0);
  compare_->setEnabled(groups.size() >= 2 && view.subject());
  if (!comparison_)
    summary_->setText(groups.size() < 2 ? "Make two groups in the Cells tab to compare them here."
                                        : "Choose two groups, then Compare.");
  if (comparison_ && view.subject() && view.locus().chromosome == comparison_->chromosome.name) {
    plot_->show_range({static_cast<double>(view.columns().start), static_cast<double>(view.columns().end)});
  }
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
      QString(" Insulation, with a window of %1, is that of %2.")
          .arg(to_qt(format_bp(request.window * request.resolution)),
               request.recipe ? "each cell enhanced with " +
                                    method_label({group(0), 0, PanelSource::Kind::enhanced, *request.recipe})
                              : "raw counts");
  workspace_.jobs.add(
      "Compare " + groups_[0]->currentText() + " and " + groups_[1]->currentText(), JobList::Kind::opening,
      [&store = workspace_.store, request](const Job& job) {
        return std::make_shared<const Comparison>(compare_groups(store, request, job));
      },
      [this, method,
       has_sites = !request.sites_file.empty()](const std::shared_ptr<const Comparison>& comparison) {
        const int sites = comparison->groups[0].pile_up.places();
        show_comparison(comparison,
                        method + (sites > 0   ? to_qt(" Pile-ups use each group’s summed raw counts, at " +
                                                      counted(sites, "site") + ".")
                                  : has_sites ? " That track has no sites to pile up."
                                              : ""));
      });
}

void ComparePane::show_comparison(const std::shared_ptr<const Comparison>& comparison,
                                  const QString& method) {
  comparison_ = comparison;
  summary_->setText(to_qt(comparison->describe()) + method +
                    (comparison->boundaries.empty() ? " The cells’ sum has no boundary to tabulate." : ""));
  plot_->show_comparison(comparison);
  plot_->show_range({0, static_cast<double>(comparison->chromosome.length)});
  const std::unique_ptr<QAbstractItemModel> old(table_->model());
  table_->setModel(new BoundaryTable(comparison, table_));
  table_->setVisible(!comparison->boundaries.empty());
  export_->setEnabled(true);
  list_choices();
}

}  // namespace hiclens::ui
