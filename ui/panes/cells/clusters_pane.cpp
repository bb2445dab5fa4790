#include "panes/cells/clusters_pane.hpp"

#include <QHeaderView>
#include <QListWidget>
#include <QSpinBox>
#include <QTableWidget>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/controls.hpp"
#include "export/figure_dialog.hpp"
#include "io/cell_names.hpp"
#include "jobs/declare/command.hpp"
#include "model/workspace.hpp"
#include "panes/cells/embedding_plot.hpp"
#include "plot/colour_scale.hpp"

namespace hiclens::ui {
namespace {

constexpr auto cluster_invitation =
    "Cluster places the cells by their contacts alone. Then click a cell to open it, or draw a lasso to make "
    "a group.";

// In the order of their lists.
enum Clustered : std::uint8_t { raw_counts, enhanced_maps };
enum Colouring : std::uint8_t { by_cluster, by_label, by_batch, by_depth };

QString cluster_name(int cluster) { return QString("Cluster %1").arg(cluster + 1); }

void colour_by_name(Scatter& scatter, const std::vector<QString>& names) {
  std::vector<QString> sorted = names;
  std::ranges::sort(sorted, natural_less, &QString::toStdString);
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
  std::map<QString, QColor> colours;
  for (std::size_t next = 0; const QString& name : sorted) {
    scatter.legend.swatches.emplace_back(
        name.isEmpty() ? "none" : name,
        colours[name] = name.isEmpty() ? QColor(Qt::gray) : Inks::series(next++));
  }
  for (const QString& name : names) scatter.colours.push_back(colours[name]);
}

void colour_by_depth(Scatter& scatter, const std::vector<double>& depths) {
  const ColourScale scale{.colour_map = "Viridis"};
  const auto [low, high] = std::ranges::minmax(depths);
  for (const double depth : depths)
    scatter.colours.emplace_back(
        scale.colour_at(high > low ? std::log(depth / low) / std::log(high / low) : 0.5));
  scatter.legend = {"Contacts off the diagonal (logarithmic)",
                    {},
                    scale.ramp(),
                    to_qt(format_count(low)),
                    to_qt(format_count(high))};
}

}  // namespace

ClustersPane::ClustersPane(Workspace& workspace, QWidget* parent)
    : JobPane(workspace, parent),
      values_(make_list(
          this, "clusterValues",
          "Raw counts are quickest, and usually as good. The other choice uses the toolbar's method.",
          {"Raw counts", "Enhanced maps"})),
      count_(named(new QSpinBox(this), "clusterCount", "How many clusters k-means makes.")),
      axes_(make_list(this, "clusterAxes",
                      "Distances between UMAP's islands mean little; those between principal components do.",
                      {"UMAP", "PC 1 and 2", "PC 2 and 3", "PC 3 and 4"})),
      colour_(make_list(this, "clusterColour", "What the colours show.",
                        {"By cluster", "By label", "By batch", "By depth"})),
      plot_(named(new EmbeddingPlot(this), "embedding", {})),
      notes_(named(plain_label(cluster_invitation, this, true), "clusterNotes", {})),
      groups_(named(new QListWidget(this), "clusterList", "Click one to see the pooled map of its cells.")),
      confusion_(named(new QTableWidget(this), "confusion", "Cells of each label in each cluster.")),
      clustering_(workspace.workers) {
  count_->setRange(1, Cluster::most_clusters);
  count_->setValue(3);
  count_->setSuffix(" clusters");
  count_->setKeyboardTracking(false);
  auto* body = new QHBoxLayout;
  body->addWidget(plot_, 2);
  body->addWidget(make_side(), 1);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(make_controls());
  layout->addWidget(notes_);
  layout->addLayout(body, 1);
  for (QWidget* widget : need_result_) widget->setEnabled(false);

  connect(count_, &QSpinBox::valueChanged, this, &ClustersPane::cluster);
  connect(&workspace.experiment, &Experiment::annotations_changed, this, &ClustersPane::cluster);
  connect(&workspace.experiment, &Experiment::changed, this, &ClustersPane::note_if_stale);

  for (const QComboBox* box : {axes_, colour_})
    connect(box, &QComboBox::activated, this, &ClustersPane::redraw);
  connect(plot_, &EmbeddingPlot::cell_clicked, this,
          [this](std::size_t cell) { show_maps(result()->names[cell], false); });
  connect(plot_, &EmbeddingPlot::cells_encircled, this, [this](const std::vector<std::size_t>& cells) {
    std::vector<std::string> names;
    names.reserve(cells.size());
    for (const std::size_t cell : cells) names.push_back(result()->names[cell]);
    encircled_.push_back(group_of("Lasso", names));
    groups_->addItem(to_qt(encircled_.back() + " (" + counted(names.size(), "cell") + ")"));
    groups_->scrollToBottom();
  });
  connect(groups_, &QListWidget::clicked, this, [this](const QModelIndex& index) {
    const int clusters = groups_->count() - static_cast<int>(encircled_.size());
    show_maps(index.row() < clusters
                  ? group_of(cluster_name(index.row()).toStdString(), members_of(index.row()))
                  : encircled_[index.row() - clusters],
              true);
  });
}

QLayout* ClustersPane::make_controls() {
  QPushButton* exports = make_menu_button(this, "Export");
  add_item(exports->menu(), "embeddingFigure", "Figure…", [this] {
    export_figure(workspace(), window(), notes_->text(),
                  [scatter = plot_->scatter()](const FigureSettings& figure) {
                    auto plot = std::make_unique<EmbeddingPlot>(nullptr, figure);
                    plot->show_scatter(scatter);
                    return plot;
                  });
  });
  add_item(exports->menu(), "clusterSheet", "Clusters and coordinates (.tsv)…",
           [this] { export_table("clusters", &Cluster::output); });
  need_result_ << axes_ << colour_ << exports;
  auto* row = new QHBoxLayout;
  for (QWidget* part : std::initializer_list<QWidget*>{
           values_, count_,
           make_button(this, "cluster", "Cluster",
                       "Of the cells that pass the filters. Labels only serve to judge the result.",
                       [this] { embed_cells(); }),
           axes_, colour_, exports}) {
    row->addWidget(part, qobject_cast<QComboBox*>(part) != nullptr ? 1 : 0);
  }
  return row;
}

QWidget* ClustersPane::make_side() {
  confusion_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  confusion_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
  confusion_->verticalHeader()->setMaximumWidth(8 * fontMetrics().height());
  confusion_->hide();
  QPushButton* all = make_button(this, "groupByCluster", "Make a group of each cluster",
                                 "Groups can be shown in panels and compared.", [this] {
                                   for (int at = 0; at <= std::ranges::max(clusters_->clusters); ++at)
                                     group_of(cluster_name(at).toStdString(), members_of(at));
                                 });
  auto* side = new QWidget(this);
  auto* layout = new QVBoxLayout(side);
  layout->setContentsMargins({});
  layout->addWidget(heading_label("Pooled maps", this));
  layout->addWidget(groups_, 1);
  layout->addWidget(all);
  layout->addWidget(confusion_, 1);
  need_result_ << side;
  return side;
}

void ClustersPane::embed_cells() {
  const ViewState& view = workspace().view;
  if (!view.subject()) return;
  Cluster wanted;
  wanted.k = count_->value();
  wanted.output = "clusters.tsv";
  if (values_->currentIndex() == enhanced_maps) {
    wanted.takes_stored = view.shows_stored();
    if (!wanted.takes_stored) wanted.recipe = view.settings().recipe;
    wanted.recipe.region.clear();
  }
  start("Cluster " + to_qt(counted(workspace().experiment.cohort()->cells().size(), "cell")), wanted);
}

void ClustersPane::show_result() {
  clustering_.cancel();
  for (QWidget* widget : need_result_) widget->setEnabled(false);
  plot_->show_scatter({});
  groups_->clear();
  confusion_->hide();
  encircled_.clear();
  if (!result()) {
    notes_->setText(cluster_invitation);
    return;
  }
  const QSignalBlocker quiet(count_);
  count_->setValue(job().k);
  values_->setCurrentIndex(job().takes_stored || !job().recipe.method.empty() ? enhanced_maps : raw_counts);
  cluster();
}

void ClustersPane::note_if_stale() {
  if (!result()) return;
  std::vector<std::string> embedded = result()->names;
  embedded.insert(embedded.end(), result()->left_out.begin(), result()->left_out.end());
  const std::vector<std::string> open = names_of(workspace().experiment.cohort()->cells());
  if (std::set(embedded.begin(), embedded.end()) != std::set(open.begin(), open.end()))
    notes_->setText("Cells have been opened, closed or filtered since. Cluster again to follow that.");
}

void ClustersPane::cluster() {
  if (!result()) return;
  Cluster wanted = job();
  wanted.k = std::min<int>(count_->value(), std::ssize(result()->names));
  if (wanted.k != job().k) amend(wanted);
  clustering_.start(
      Priority::view,
      [cells = result(), k = wanted.k, labels = workspace().experiment.project().labels](const Job& job) {
        return std::make_shared<const CellClusters>(cluster_cells(*cells, k, labels, 0, job));
      },
      [this](const std::shared_ptr<const CellClusters>& clusters) {
        clusters_ = clusters;
        show_clusters();
      });
}

std::vector<std::string> ClustersPane::members_of(int cluster) const {
  std::vector<std::string> members;
  for (std::size_t cell = 0; cell < result()->names.size(); ++cell) {
    if (clusters_->clusters[cell] == cluster) members.push_back(result()->names[cell]);
  }
  return members;
}

std::string ClustersPane::group_of(const std::string& name, const std::vector<std::string>& cells) {
  std::set<std::string> taken;
  for (const CellGroup& group : workspace().experiment.project().groups) {
    if (group.cells == cells && group.name.starts_with(name)) return group.name;
    taken.insert(lower_case(group.name));
  }
  std::string own = unused_name(name, taken);
  workspace().experiment.add_groups({{own, cells}});
  return own;
}

void ClustersPane::show_maps(const std::string& subject, bool is_group) {
  if (!workspace().experiment.subject(subject, is_group)) return;
  workspace().view.show(subject, is_group);
  emit maps_requested();
}

void ClustersPane::show_clusters() {
  QStringList notes;
  for (const std::string& note : clusters_->notes) notes.append(to_qt(note));
  notes_->setText(notes.join(' ') + stale_note());
  groups_->clear();
  encircled_.clear();
  for (int at = 0; at <= std::ranges::max(clusters_->clusters); ++at) {
    QPixmap swatch(12, 12);
    swatch.fill(Inks::series(at));
    new QListWidgetItem(swatch, cluster_name(at) + to_qt(" (" + counted(members_of(at).size(), "cell") + ")"),
                        groups_);
  }
  for (QWidget* widget : need_result_) widget->setEnabled(true);
  show_confusion();
  redraw();
  note_if_stale();
}

void ClustersPane::show_confusion() {
  confusion_->setVisible(clusters_->agreement.has_value());
  confusion_->setRowCount(0);
  confusion_->setColumnCount(groups_->count());
  for (const auto& [agreement, suffix] :
       {std::pair(&clusters_->agreement, ""), std::pair(&clusters_->agreement_before, ", raw")}) {
    for (std::size_t label = 0; *agreement && label < (*agreement)->labels.size(); ++label) {
      const int row = confusion_->rowCount();
      confusion_->insertRow(row);
      confusion_->setVerticalHeaderItem(row,
                                        new QTableWidgetItem(to_qt((*agreement)->labels[label]) + suffix));
      for (int column = 0; const double count : (*agreement)->confusion[label])
        confusion_->setItem(row, column++,
                            new QTableWidgetItem(count > 0 ? to_qt(format_count(count)) : QString()));
    }
  }
  confusion_->resizeColumnsToContents();
}

void ClustersPane::redraw() {
  const int first = axes_->currentIndex() - 1;
  const Matrix& places = first < 0 ? result()->umap : result()->embedding.scores;
  Scatter scatter{.axes = {"UMAP 1", "UMAP 2"}};
  if (first >= 0) scatter.axes = {QString("PC %1").arg(first + 1), QString("PC %1").arg(first + 2)};
  std::vector<QString> names;
  for (std::ptrdiff_t cell = 0; cell < places.rows(); ++cell) {
    const auto along = [&](int axis) {
      return std::max(first, 0) + axis < places.cols() ? places(cell, std::max(first, 0) + axis) : 0;
    };
    const CellLabel label = workspace().experiment.label_of(result()->names[cell]);
    QStringList facts{cluster_name(clusters_->clusters[cell]), to_qt(label.label), to_qt(label.batch),
                      to_qt(counted(result()->depths[cell], "contact"))};
    scatter.points.emplace_back(along(0), along(1));
    names.push_back(facts[colour_->currentIndex()]);
    facts.removeAll("");
    scatter.tooltips.push_back(to_qt(result()->names[cell]) + "\n" + facts.join(", "));
  }
  if (colour_->currentIndex() == by_depth) {
    colour_by_depth(scatter, result()->depths);
  } else {
    colour_by_name(scatter, names);
  }
  plot_->show_scatter(std::move(scatter));
}

}  // namespace hiclens::ui
