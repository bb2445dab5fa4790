#include "window/view_controls.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <QToolTip>

#include "common/form_dialog.hpp"
#include "common/qt_text.hpp"
#include "model/workspace.hpp"
#include "window/method_dialog.hpp"

namespace hiclens::ui {

ViewControls::ViewControls(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      chromosome_(new QComboBox(this)),
      locus_(new QLineEdit(this)),
      resolution_(new QComboBox(this)),
      method_(new QComboBox(this)),
      settings_(new QToolButton(this)) {
  const int letter = fontMetrics().horizontalAdvance('0');
  chromosome_->setObjectName("chromosomeBox");
  chromosome_->setToolTip("Show a whole chromosome.");
  chromosome_->setMaxVisibleItems(26);
  chromosome_->setFixedWidth(11 * letter);
  locus_->setObjectName("locus");
  locus_->setPlaceholderText("chr2:9.6-11.2Mb");
  locus_->setToolTip("Type a chromosome or a region, such as chr2:9.6-11.2Mb, and press Enter.");
  locus_->setFixedWidth(30 * letter);
  resolution_->setObjectName("resolution");
  resolution_->setToolTip(
      "The bin size. Auto follows the zoom, and stays coarse enough for the cell's depth.");
  resolution_->setMaxVisibleItems(20);
  resolution_->setFixedWidth(17 * letter);
  method_->setObjectName("method");
  method_->setFixedWidth(16 * letter);
  settings_->setObjectName("methodSettings");
  settings_->setText("Settings…");
  settings_->setToolTip("The method's settings and reach.");
  settings_->setAutoRaise(true);
  list_methods(false);

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(4, 0, 4, 0);
  for (QWidget* part : std::initializer_list<QWidget*>{chromosome_, locus_, resolution_,
                                                       plain_label("  Method", this), method_, settings_}) {
    layout->addWidget(part);
  }
  setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  ViewState& view = workspace.view;
  connect(chromosome_, &QComboBox::activated, this,
          [&view](int index) { view.go_to(view.info().genome->whole(index)); });
  connect(locus_, &QLineEdit::returnPressed, this, &ViewControls::go_to_locus);
  connect(resolution_, &QComboBox::activated, this, [this] {
    workspace_.view.change([size = resolution_->currentData().toLongLong()](ProjectView& settings) {
      settings.resolution = size;
    });
  });
  connect(method_, &QComboBox::activated, this, &ViewControls::choose_method);
  connect(settings_, &QToolButton::clicked, this, [this] { edit_method(workspace_, window()); });
  connect(&view, &ViewState::changed, this, &ViewControls::follow_view);
  follow_view();
}

void ViewControls::focus_locus() {
  locus_->setFocus();
  locus_->selectAll();
}

void ViewControls::go_to_locus() {
  try {
    workspace_.view.go_to(parse_region(*workspace_.view.info().genome, locus_->text().toStdString()));
  } catch (const UserError& error) {
    QToolTip::showText(locus_->mapToGlobal(QPoint(0, locus_->height() / 2)),
                       plain_tooltip(to_qt(error.what())), locus_);
    emit workspace_.jobs.reported(to_qt(error.what()));
  }
}

void ViewControls::list_methods(bool with_stored) {
  if (method_->count() == std::ssize(methods()) + (with_stored ? 1 : 0)) return;
  method_->clear();
  const auto add = [this](const QString& label, const QString& name, const QString& summary) {
    method_->addItem(label, name);
    method_->setItemData(method_->count() - 1, plain_tooltip(summary), Qt::ToolTipRole);
  };
  if (with_stored)
    add("Stored result", "",
        "The prediction that this file holds. The other methods start from its raw counts.");
  for (const Method& method : methods()) add(to_qt(method.label), to_qt(method.name), to_qt(method.summary));
}

void ViewControls::choose_method() {
  workspace_.view.change([this, name = method_->currentData().toString().toStdString()](ProjectView& view) {
    if (workspace_.view.info().prediction) view.prefer_stored = name.empty();
    if (!name.empty() && name != view.recipe.method)
      view.recipe = {.method = name, .max_distance = view.recipe.max_distance};
  });
}

void ViewControls::follow_view() {
  const ViewState& view = workspace_.view;
  setEnabled(view.subject() != nullptr);
  if (!view.subject()) return;
  const ProjectView& settings = view.settings();
  const GenomePtr& genome = view.info().genome;
  if (!listed_genome_ || listed_genome_->chromosomes() != genome->chromosomes()) {
    QStringList names;
    for (const Chromosome& chromosome : genome->chromosomes()) names.append(to_qt(chromosome.name));
    chromosome_->clear();
    chromosome_->addItems(names);
    listed_genome_ = genome;
  }
  chromosome_->setCurrentIndex(view.region().chromosome);
  locus_->setText(to_qt(format_region(*genome, view.region())));

  const Bp locked = view.resolution() == settings.resolution ? settings.resolution : 0;
  if (const std::pair wanted(view.resolutions(), locked); wanted != listed_resolutions_) {
    listed_resolutions_ = wanted;
    resolution_->clear();
    resolution_->addItem("Auto", 0);
    list_resolutions(*resolution_, view.resolutions(), locked);
  }
  resolution_->setItemText(0, locked > 0 ? "Auto" : "Auto (" + to_qt(format_bp(view.resolution())) + ")");

  list_methods(view.info().prediction.has_value());
  method_->setCurrentIndex(view.shows_stored() ? 0 : method_->findData(to_qt(settings.recipe.method)));
  method_->setToolTip(method_->currentData(Qt::ToolTipRole).toString());
  settings_->setEnabled(!view.shows_stored() && method_->currentIndex() >= 0);
}

}  // namespace hiclens::ui
