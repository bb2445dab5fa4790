#include "export/figure_dialog.hpp"

#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"
#include "forms/window_jobs.hpp"
#include "maps/map_canvas.hpp"
#include "model/descriptions.hpp"
#include "plot/figure_file.hpp"

namespace hiclens::ui {
namespace {

struct Width {
  const char* label;
  double mm;
};

constexpr std::array<Width, 8> journal_widths{{{"Nature, one column", 89},
                                               {"Nature, two columns", 183},
                                               {"Cell, one column", 85},
                                               {"Cell, one and a half columns", 114},
                                               {"Cell, two columns", 174},
                                               {"Science, one column", 57},
                                               {"Science, two columns", 121},
                                               {"Science, three columns", 184}}};

class FigureDialog final : public FormDialog {
 public:
  /// Without `methods` the figure is the view's panels, which the dialog can then change.
  FigureDialog(Workspace& workspace, QWidget* parent, std::optional<QString> methods, FigureMaker make)
      : FormDialog(parent, "Export a figure", "Save…"),
        workspace_(workspace),
        given_methods_(std::move(methods)),
        make_(std::move(make)),
        preview_(plain_label({}, this, true)),
        methods_(new QPlainTextEdit(this)),
        previewing_(workspace.workers) {
    setObjectName("figureDialog");
    preview_->setObjectName("figurePreview");
    preview_->setFixedSize(QSize(46, 34) * fontMetrics().height());
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setAutoFillBackground(true);
    preview_->setBackgroundRole(QPalette::Mid);
    add_beside(preview_);
    add_size_fields();
    add_text_fields();
    methods_->setObjectName("methodsText");
    methods_->setReadOnly(true);
    methods_->setMinimumWidth(22 * fontMetrics().height());
    add_wide(heading_label("Methods", this));
    add_wide(methods_);
    copy_ = add_button("copyFigure", "Copy image", [this] { copy_image(); });
    add_button("copyMethods", "Copy methods",
               [this] { QGuiApplication::clipboard()->setText(methods_->toPlainText()); });
    connect(this, &QDialog::accepted, this, &FigureDialog::save);
    redraw();
  }

  /// A number still being typed counts, so the figure may have to be drawn again first.
  void accept() override {
    for (QDoubleSpinBox* box : findChildren<QDoubleSpinBox*>()) box->interpretText();
    save_when_drawn_ = !figure_;
    if (figure_) FormDialog::accept();
  }

 private:
  [[nodiscard]] FigureSettings settings() const { return within_limits(workspace_.view.settings().figure); }

  void change(const std::function<void(ProjectView&)>& edit) {
    workspace_.view.change(edit);
    redraw();
  }

  template <typename Number>
  QDoubleSpinBox* add_number(const QString& name, const QString& label, const QString& unit,
                             Number FigureSettings::* field) {
    auto* box = add(name, label, new QDoubleSpinBox(this), label + " in the saved file.");
    const FigureSettings least = within_limits({0, 0, 0, 0});
    const FigureSettings most = within_limits({1e6, 1e6, 1'000'000, 1e6});
    box->setRange(least.*field, most.*field);
    box->setDecimals(unit == " pt" ? 1 : 0);
    box->setSuffix(unit);
    box->setKeyboardTracking(false);
    box->setValue(settings().*field);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, field](double value) {
      change([&](ProjectView& view) { view.figure.*field = static_cast<Number>(value); });
    });
    return box;
  }

  void add_size_fields() {
    format_ =
        add("figureFormat", "Format", new QComboBox(this), "In PDF and SVG, text and lines stay editable.");
    for (const QString& suffix : Figure::suffixes()) format_->addItem(suffix.mid(1).toUpper(), suffix);
    auto* journal = add("journal", "Journal", new QComboBox(this), "Sets the width, and keeps the shape.");
    journal->addItem("Any width");
    for (const auto& [label, mm] : journal_widths)
      journal->addItem(QString("%1 (%2 mm)").arg(label).arg(mm), mm);
    QDoubleSpinBox* width = add_number("figureWidth", "Width", " mm", &FigureSettings::width_mm);
    QDoubleSpinBox* height = add_number("figureHeight", "Height", " mm", &FigureSettings::height_mm);
    add_number("figureDpi", "Resolution", " dpi", &FigureSettings::dpi);
    const auto show_journal = [=] {
      journal->setCurrentIndex(std::max(journal->findData(width->value()), 0));
    };
    connect(width, &QDoubleSpinBox::valueChanged, this, show_journal);
    connect(journal, &QComboBox::activated, this, [=] {
      if (journal->currentIndex() == 0) return;
      height->setValue(height->value() * journal->currentData().toDouble() / width->value());
      width->setValue(journal->currentData().toDouble());
    });
    show_journal();
  }

  void add_text_fields() {
    add_number("figureText", "Text", " pt", &FigureSettings::text_pt);
    auto* title =
        add("figureTitle", "Title", new QLineEdit(to_qt(settings().title), this), "Above the whole figure.");
    title->setPlaceholderText("None");
    connect(title, &QLineEdit::textChanged, this, [this](const QString& text) {
      change([&](ProjectView& view) { view.figure.title = text.toStdString(); });
    });
    if (given_methods_) return;
    for (std::size_t index = 0; index < most_panels; ++index) {
      auto* field =
          titles_.emplace_back(add(QString("panelTitle%1").arg(index + 1), QString("Panel %1").arg(index + 1),
                                   new QLineEdit(this), "This panel's title."));
      connect(field, &QLineEdit::textEdited, this, [this, index](const QString& text) {
        change([&](ProjectView& view) { view.panels[index].title = text.toStdString(); });
      });
    }
    auto* key = add("figureKey", "", new QCheckBox("Key under the panels", this), "What the marks mean.");
    key->setChecked(settings().with_key);
    connect(key, &QCheckBox::toggled, this,
            [this](bool on) { change([&](ProjectView& view) { view.figure.with_key = on; }); });
    auto* structure = add("figureStructure", "", new QCheckBox("The 3D view beside the maps", this),
                          "As it is turned and coloured in the 3D pane.");
    structure->setChecked(workspace_.view.settings().structures.in_figure);
    set_row_visible(structure, !workspace_.view.structures().empty());
    connect(structure, &QCheckBox::toggled, this,
            [this](bool on) { change([&](ProjectView& view) { view.structures.in_figure = on; }); });
    auto* preset = add("figurePreset", "Panels", new QComboBox(this),
                       "The comparison of the ScHiCEDRN article, for the selected cell.");
    preset->addItem("As in the window", 1.0);
    for (const double share : {0.75, 0.45, 0.1, 0.02})
      preset->addItem(QString("Down-sampled to %1%, enhanced, original").arg(100 * share), share);
    connect(preset, &QComboBox::activated, this, [this, preset] {
      change([&](ProjectView& view) {
        restore_panels(view);
        if (preset->currentIndex() > 0)
          own_panels_ = std::exchange(view.panels, schicedrn_panels(preset->currentData().toDouble()));
      });
    });
    connect(this, &QDialog::finished, this,
            [this] { workspace_.view.change([this](ProjectView& view) { restore_panels(view); }); });
  }

  void restore_panels(ProjectView& view) {
    if (!own_panels_.empty()) view.panels = std::exchange(own_panels_, {});
  }

  void redraw() {
    const ViewState& view = workspace_.view;
    for (std::size_t index = 0; index < titles_.size(); ++index) {
      set_row_visible(titles_[index], index < view.settings().panels.size());
      if (index >= view.settings().panels.size()) continue;
      PanelSpec panel = view.settings().panels[index];
      if (const QString title = to_qt(std::exchange(panel.title, {})); title != titles_[index]->text())
        titles_[index]->setText(title);
      titles_[index]->setPlaceholderText(panel_title(view, panel));
    }
    figure_.reset();
    previewing_.cancel();
    plot_ = make_(settings());
    connect(plot_.get(), &FigurePlot::refreshed, this, &FigureDialog::show_preview);
    show_preview();
  }

  void show_preview() {
    methods_->setPlainText(given_methods_ ? *given_methods_
                                          : methods_paragraph(workspace_.view, workspace_.experiment) +
                                                plot_->further_methods());
    for (QPushButton* button : {accept_button(), copy_}) button->setEnabled(!plot_->is_busy());
    if (plot_->is_busy()) {
      if (preview_->pixmap().isNull()) preview_->setText("Computing…");
      return;
    }
    figure_.emplace(*plot_);
    if (!given_methods_) drawn_ = workspace_.project();
    if (save_when_drawn_) QMetaObject::invokeMethod(this, &QDialog::accept, Qt::QueuedConnection);
    save_when_drawn_ = false;
    const QSizeF room = QSizeF(preview_->size()) * devicePixelRatioF() * 0.97;
    const double dpi =
        25.4 * std::min(room.width() / settings().width_mm, room.height() / settings().height_mm);
    previewing_.start(
        Priority::view,
        [figure = *figure_, dpi](const Job&) {
          const QImage large = figure.image(3 * dpi);
          return large.scaled(large.size() / 3, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        },
        [this](QImage image) {
          image.setDevicePixelRatio(devicePixelRatioF());
          preview_->setPixmap(QPixmap::fromImage(std::move(image)));
        });
  }

  void copy_image() {
    workspace_.jobs.add(
        &workspace_.jobs, "Copy the figure", JobList::Kind::opening,
        [figure = figure_.value()](const Job&) { return figure.image(); },
        [&jobs = workspace_.jobs](const QImage& image) {
          QGuiApplication::clipboard()->setImage(image);
          emit jobs.reported("The figure is on the clipboard.");
        });
  }

  void save() {
    choose_output(parentWidget(), "Save the figure", "figure", format_->currentData().toString(),
                  [&workspace = workspace_, figure = figure_.value(), project = drawn_](const QString& name) {
                    const auto write = [figure, file = to_path(name)](const Job&) { figure.save(file); };
                    queue_output(workspace, to_path(name),
                                 project ? figure_command(*project, to_path(name)) : nullptr, write);
                  });
  }

  Workspace& workspace_;
  std::optional<QString> given_methods_;
  FigureMaker make_;
  QLabel* preview_;
  QPlainTextEdit* methods_;
  QComboBox* format_ = nullptr;
  QPushButton* copy_ = nullptr;
  std::vector<QLineEdit*> titles_;
  std::unique_ptr<FigurePlot> plot_;
  std::optional<Figure> figure_;
  /// As it was for that figure, if that shows the maps.
  std::optional<Project> drawn_;
  /// The window's panels, while a preset stands in for them.
  std::vector<PanelSpec> own_panels_;
  bool save_when_drawn_ = false;
  Request previewing_;
};

}  // namespace

void export_figure(Workspace& workspace, QWidget* parent, const QString& methods, const FigureMaker& make) {
  (new FigureDialog(workspace, parent, methods, make))->open();
}

void export_figure(Workspace& workspace, QWidget* parent) {
  const auto make = [&workspace](const FigureSettings& figure) {
    return std::make_unique<MapCanvas>(workspace, nullptr, figure);
  };
  (new FigureDialog(workspace, parent, std::nullopt, make))->open();
}

}  // namespace hiclens::ui
