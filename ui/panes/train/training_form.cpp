#include "panes/train/training_form.hpp"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

#include "common/controls.hpp"
#include "forms/cell_choice.hpp"
#include "forms/form_dialog.hpp"
#include "io/cell_names.hpp"
#include "panes/train/model_manager.hpp"

namespace hiclens::ui {
namespace {

enum Start : std::uint8_t { shipped, afresh };

}  // namespace

template <typename Field>
Field* TrainingForm::add(const QString& name, const QString& label, Field* field, const QString& tooltip) {
  form_->addRow(label, named(field, name, tooltip));
  if constexpr (std::is_base_of_v<QComboBox, Field>) {
    field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(field, &QComboBox::currentIndexChanged, this, &TrainingForm::changed);
  } else if constexpr (std::is_same_v<QSpinBox, Field>) {
    connect(field, &QSpinBox::valueChanged, this, &TrainingForm::changed);
  } else if constexpr (std::is_same_v<QCheckBox, Field>) {
    connect(field, &QCheckBox::toggled, this, &TrainingForm::changed);
  }
  return field;
}

QSpinBox* TrainingForm::add_number(const QString& name, const QString& label, int value, int most,
                                   const QString& tooltip) {
  auto* box = new QSpinBox(this);
  box->setRange(1, most);
  box->setValue(value);
  return add(name, label, box, tooltip);
}

TrainingForm::TrainingForm(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      form_(new QFormLayout(this)),
      cells_(add("trainCells", "Cells", new CellChoice(workspace, this), {})),
      method_(
          add("trainMethod", "Network", new QComboBox(this),
              "Lens learns to predict hidden contacts; the others, as published, to undo down-sampling.")),
      start_(add("trainStart", "Start from", new QComboBox(this),
                 "Fine-tuning a model needs far fewer steps and cells than starting afresh.")) {
  form_->setContentsMargins({});
  form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  for (const Method& method : methods()) {
    if (method.learned && !method.many_cells) method_->addItem(to_qt(method.label), to_qt(method.name));
  }
  start_->addItem("The shipped model", "");
  start_->addItem("Random weights", "");
  offer_file(*start_, "A model file…");
  add_published_fields();
  split_ = add("trainSplit", "Validate on", new QComboBox(this),
               "What is kept out of training to choose the best checkpoint. With under twelve cells it is "
               "always chromosomes.");
  split_->addItems({"Other cells", "Other chromosomes"});
  steps_ =
      add_number("trainSteps", "Steps", 1000, 10'000'000, "Each step learns from eight windows or tiles.");
  name_ = add("trainName", "Name", new QLineEdit(this),
              "The model is kept under this name, and listed under Models.");
  connect(method_, &QComboBox::currentIndexChanged, this, &TrainingForm::follow_method);
  connect(start_, &QComboBox::currentIndexChanged, this, &TrainingForm::show_rows);
  follow_method();
}

void TrainingForm::add_published_fields() {
  resolution_ = add("trainResolution", "Resolution", new QComboBox(this),
                    "The article used 40 kb. Automatic is the cells' own bin size, or 40 kb.");
  resolution_->addItem("Automatic", 0);
  list_resolutions(*resolution_, {10'000, 20'000, 40'000, 50'000, 100'000, 200'000, 500'000, 1'000'000}, 0);
  blocks_ = add_number("trainBlocks", "Blocks", Architecture().blocks, Architecture::most_blocks,
                       "As published: 32.");
  width_ =
      add_number("trainWidth", "Channels", 32, Architecture::widest, "As published: 256, which needs a GPU.");
  as_described_ =
      add("trainAsDescribed", "", new QCheckBox("As the article describes it", this),
          "Two convolutions a block and no long skip. The authors' code uses one convolution twice.");
  ratios_ = add("trainRatios", "Ratios", new QWidget(this),
                "The shares of the contacts that are kept in its inputs.");
  auto* grid = new QGridLayout(ratios_);
  grid->setContentsMargins({});
  for (int at = 0; const double ratio : schicedrn_ratios) {
    auto* box = new QCheckBox(QString::number(ratio), this);
    box->setChecked(true);
    grid->addWidget(box, at / 2, at % 2);
    ++at;
  }
  adversarial_ = add("trainAdversarial", "", new QCheckBox("With a discriminator (GAN)", this),
                     "A second network learns to tell its maps from real ones.");
  vgg_ = add("trainVgg", "VGG weights", file_choice(this, "None: that term is off"),
             "torchvision's or timm's file: VGG19 for ScHiCEDRN, VGG16 for DeepHiC. Without it the loss has "
             "no perceptual term, and the model's card says so.");
}

void TrainingForm::follow_method() {
  const auto net = net_named(method_->currentData().toString().toStdString());
  adversarial_->setChecked(net == Net::deephic || net == Net::hicsr);
  vgg_->setCurrentIndex(0);
  if (!name_->isModified()) name_->setText("My " + method_->currentText());
  show_rows();
}

void TrainingForm::show_rows() {
  const auto net = net_named(method_->currentData().toString().toStdString());
  for (QWidget* field : std::initializer_list<QWidget*>{resolution_, ratios_})
    form_->setRowVisible(field, net.has_value());
  for (QWidget* field : std::initializer_list<QWidget*>{blocks_, width_, as_described_})
    form_->setRowVisible(field, net == Net::schicedrn && start_->currentIndex() == afresh);
  form_->setRowVisible(adversarial_, net && net <= Net::hicsr);
  form_->setRowVisible(vgg_, net && vgg_depth(*net) > 0);
}

TrainingRequest TrainingForm::request() const {
  const std::string method_name = method_->currentData().toString().toStdString();
  const Method& method = find_method(method_name);
  const QString name =
      name_->text().trimmed().isEmpty() ? "My " + method_->currentText() : name_->text().trimmed();
  TrainingRequest request{
      .sets = {{cells_->cells()}},
      .output = user_models_folder() / (path_safe_name(name.toStdString()) + ".safetensors"),
      .method = method.name,
      .start = start_->currentIndex() == shipped ? shipped_model(method) : chosen_file(*start_),
      .architecture = {Net::schicedrn, blocks_->value(), width_->value(), as_described_->isChecked()},
      .adversarial = adversarial_->isChecked(),
      .vgg_file = chosen_file(*vgg_),
      .resolution = method.published ? resolution_->currentData().toLongLong() : 0,
      .split = static_cast<Split>(split_->currentIndex()),
      .plan = {.steps = steps_->value(), .ratios = {}}};
  request.plan.rate = request.start.empty() ? 1 : 0.1;
  for (const QCheckBox* box : ratios_->findChildren<QCheckBox*>()) {
    if (box->isChecked() || !method.published)
      request.plan.ratios.push_back(box->text().remove('&').toDouble());
  }
  return request;
}

}  // namespace hiclens::ui
