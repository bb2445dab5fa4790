#include "window/view_controls.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStandardItemModel>
#include <QToolButton>
#include <QToolTip>

#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"
#include "model/workspace.hpp"
#include "study/tracks/locus_search.hpp"
#include "window/method_dialog.hpp"

namespace hiclens::ui {

namespace {

constexpr Bp fewest_bins_beside_gene = 20;

}  // namespace

ViewControls::ViewControls(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      chromosome_(new QComboBox(this)),
      locus_(new QLineEdit(this)),
      resolution_(new QComboBox(this)),
      method_(new QComboBox(this)),
      settings_(new QToolButton(this)),
      finding_gene_(workspace.workers) {
  const int letter = fontMetrics().horizontalAdvance('0');
  chromosome_->setObjectName("chromosomeBox");
  chromosome_->setToolTip("Show a whole chromosome.");
  chromosome_->setMaxVisibleItems(26);
  chromosome_->setFixedWidth(11 * letter);
  locus_->setObjectName("locus");
  locus_->setPlaceholderText("Gene or chr2:9.6-11.2Mb");
  locus_->setToolTip(
      "Type chr2, chr2:9.6-11.2Mb, chr2 x chr5, all, or a gene such as Sox2, and press Enter.");
  locus_->setFixedWidth(30 * letter);
  resolution_->setObjectName("resolution");
  resolution_->setToolTip(
      "The bin size. Auto follows the zoom, and stays coarse enough for the cell's depth.");
  resolution_->setMaxVisibleItems(20);
  resolution_->setFixedWidth(17 * letter);
  method_->setObjectName("method");
  method_->setFixedWidth(18 * letter);
  method_->setMaxVisibleItems(24);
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
  connect(chromosome_, &QComboBox::activated, this, [&view](int index) {
    if (index == 0) {
      view.show_whole_genome();
    } else {
      view.go_to(view.genome().whole(index - 1));
    }
  });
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
  ViewState& view = workspace_.view;
  const QString text = locus_->text().trimmed();
  finding_gene_.cancel();
  locus_->setModified(false);
  if (text.compare("all", Qt::CaseInsensitive) == 0) {
    view.show_whole_genome();
    return;
  }
  const auto complain = [this](const QString& message) {
    QToolTip::showText(locus_->mapToGlobal(QPoint(0, locus_->height() / 2)), plain_tooltip(message), locus_);
    emit workspace_.jobs.reported(message);
  };
  const QStringList sides = text.split(QRegularExpression(" [x×] "));
  const std::array names{sides.front().toStdString(), sides.back().toStdString()};
  const auto is_on_chromosome = [&](const std::string& name) {
    return view.genome().find(trimmed(name.substr(0, name.rfind(':')))).has_value();
  };
  if (std::ranges::all_of(names, is_on_chromosome)) {
    try {
      view.go_to(parse_region(view.genome(), names[0]), parse_region(view.genome(), names[1]));
      follow_view();
    } catch (const UserError& error) {
      complain(to_qt(error.what()));
    }
    return;
  }
  // Genes have to be read first.
  const LocusSearch search{.genome = view.subject()->info.genome,
                           .user_tracks = view.settings().annotations,
                           .least_margin = fewest_bins_beside_gene * view.resolutions().front()};
  finding_gene_.start(
      Priority::view,
      [&store = workspace_.store, search, names](const Job& job) {
        return std::array{search.find(store, names[0], job), search.find(store, names[1], job)};
      },
      [this, genome = search.genome](const std::array<FoundLocus, 2>& found) {
        ViewState& view = workspace_.view;
        if (!view.subject() || view.genome().chromosomes() != genome->chromosomes()) return;
        view.change([&](ProjectView& settings) { settings.marked_gene = found[0].gene; });
        view.go_to(found[0].region, found[1].region);
        if (!found[0].note.empty()) emit workspace_.jobs.reported(to_qt(found[0].note));
      },
      complain);
}

void ViewControls::list_methods(bool with_stored) {
  if (method_->count() == std::ssize(methods()) + (with_stored ? 2 : 1)) return;
  method_->clear();
  const auto add = [this](const QString& label, const QString& name, const QString& summary) {
    method_->addItem(label, name);
    method_->setItemData(method_->count() - 1, plain_tooltip(summary), Qt::ToolTipRole);
  };
  if (with_stored)
    add("Stored result", "",
        "The prediction that this file holds. The other methods start from its raw counts.");
  for (bool in_published = false; const Method& method : methods()) {
    if (method.is_published() && !std::exchange(in_published, true)) {
      method_->addItem("Published methods");
      qobject_cast<QStandardItemModel*>(method_->model())->item(method_->count() - 1)->setEnabled(false);
    }
    add(to_qt(method.label), to_qt(method.name), to_qt(method.summary));
  }
}

void ViewControls::choose_method() {
  workspace_.view.change([this, name = method_->currentData().toString().toStdString()](ProjectView& view) {
    if (workspace_.view.subject()->info.prediction) view.prefer_stored = name.empty();
    if (!name.empty() && name != view.recipe.method)
      view.recipe = {.method = name, .max_distance = view.recipe.max_distance};
  });
}

void ViewControls::follow_view() {
  const ViewState& view = workspace_.view;
  setEnabled(view.subject() != nullptr);
  if (!view.subject()) return;
  const ProjectView& settings = view.settings();
  const GenomePtr& genome = view.subject()->info.genome;
  if (!listed_genome_ || listed_genome_->chromosomes() != genome->chromosomes()) {
    QStringList names{"All"};
    for (const Chromosome& chromosome : genome->chromosomes()) names.append(to_qt(chromosome.name));
    chromosome_->clear();
    chromosome_->addItems(names);
    listed_genome_ = genome;
  }
  chromosome_->setCurrentIndex(view.locus().whole_genome ? 0 : view.columns().chromosome + 1);
  // A job that ends must not wipe out what is being typed.
  if (std::exchange(shown_locus_, view.locus_text()) != view.locus_text() || !locus_->hasFocus() ||
      !locus_->isModified()) {
    locus_->setText(to_qt(shown_locus_));
    locus_->setCursorPosition(0);
  }

  const Bp locked = view.resolution() == settings.resolution ? settings.resolution : 0;
  if (const std::pair wanted(view.resolutions(), locked); wanted != listed_resolutions_) {
    listed_resolutions_ = wanted;
    resolution_->clear();
    resolution_->addItem("Auto", 0);
    list_resolutions(*resolution_, view.resolutions(), locked);
  }
  resolution_->setItemText(0, locked > 0 ? "Auto" : "Auto (" + to_qt(format_bp(view.resolution())) + ")");

  list_methods(view.subject()->info.prediction.has_value());
  method_->setCurrentIndex(view.shows_stored() ? 0 : method_->findData(to_qt(settings.recipe.method)));
  method_->setToolTip(method_->currentData(Qt::ToolTipRole).toString());
  settings_->setEnabled(!view.shows_stored() && method_->currentIndex() >= 0);
}

}  // namespace hiclens::ui
