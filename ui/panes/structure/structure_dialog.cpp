#include "panes/structure/structure_dialog.hpp"

#include <QCheckBox>
#include <QLabel>
#include <QSpinBox>

#include <algorithm>

#include "common/controls.hpp"
#include "forms/form_dialog.hpp"
#include "model/workspace.hpp"
#include "structure/contact_filters.hpp"

namespace hiclens::ui {
namespace {

enum Kind : std::uint8_t { polymer, raw_3dmax, enhanced_3dmax, both_3dmax };

class StructureDialog final : public FormDialog {
 public:
  StructureDialog(Workspace& workspace, QWidget* parent)
      : FormDialog(parent, "Build a structure of " + to_qt(workspace.view.settings().subject), "Build"),
        workspace_(workspace),
        kind_(add("structureMethod", "Method", new QComboBox(this),
                  "A polymer suits a single cell's own contacts. 3DMax suits deep maps: pools, bulk and "
                  "enhanced ones.")),
        extent_(add("structureExtent", "Of", new QComboBox(this),
                    "Contacts to other chromosomes help to fold each one, so a whole nucleus is the best "
                    "determined.")),
        resolution_(add("structureResolution", "Beads of", new QComboBox(this),
                        "Automatic is the finest from 100 kb on that the contacts support.")),
        ploidy_(add("ploidy", "The cell is", new QComboBox(this),
                    "Most cells are diploid. This file does not tell the two copies apart.")),
        replicates_(
            add("replicates", "Replicates", new QSpinBox(this),
                "Fits from different starts. Their agreement says how far the structure can be believed.")),
        beside_(add("besideFirst", "", new QCheckBox("Show beside the present structure", this),
                    "The two are then compared.")),
        note_(plain_label({}, this, true)),
        checking_(workspace.workers) {
    setObjectName("structureDialog");
    const ViewState& view = workspace.view;
    kind_->addItems({"Polymer, from raw contacts", "3DMax, from the raw map", "3DMax, from the enhanced map",
                     "3DMax, from both, to compare"});
    kind_->setCurrentIndex(view.settings().is_group ? raw_3dmax : polymer);
    for (const Region& region : {view.genome().whole(view.columns().chromosome), view.columns()}) {
      if (const QString name = to_qt(format_region(view.genome(), region)); extent_->findData(name) < 0)
        extent_->addItem(name, name);
    }
    extent_->addItem("The whole nucleus", "");
    resolution_->addItem("Automatic", 0);
    list_resolutions(*resolution_, viewing_resolutions(view.subject()->info), 0);
    ploidy_->addItems({"Choose…", "Haploid", "Diploid"});
    const std::vector<StructureRef>& shown = view.settings().structures.shown;
    ploidy_->setCurrentIndex(shown.empty() ? 0 : std::clamp(shown.back().plan.ploidy, 0, 2));
    if (view.genome().name() == "simulated") ploidy_->setCurrentIndex(1);
    replicates_->setRange(1, StructurePlan::most_replicates);
    replicates_->setValue(StructurePlan().replicates);
    note_->setObjectName("structureNote");
    note_->setMinimumHeight(3 * fontMetrics().height());
    add_wide(note_);
    for (const QComboBox* box : {kind_, extent_, ploidy_})
      connect(box, &QComboBox::currentIndexChanged, this, &StructureDialog::check);
    connect(this, &QDialog::accepted, this, &StructureDialog::build);
    checking_.start(
        Priority::view,
        [&store = workspace.store, cell = view.subject()](const Job& job) {
          const SourcePtr source = cell->members.empty() ? store.source(*cell, job) : nullptr;
          return source && source->contacts() != nullptr && is_phased(*source->contacts());
        },
        [this](bool phased) {
          phased_ = phased;
          check();
        });
    check();
  }

 private:
  [[nodiscard]] bool asks_ploidy() const { return kind_->currentIndex() == polymer && !phased_; }

  void check() {
    set_row_visible(ploidy_, asks_ploidy());
    set_row_visible(
        beside_, !workspace_.view.settings().structures.shown.empty() && kind_->currentIndex() != both_3dmax);
    const bool is_blend = asks_ploidy() && ploidy_->currentIndex() == 2;
    const bool is_nucleus = extent_->currentData().toString().isEmpty();
    accept_button()->setEnabled(!asks_ploidy() || (ploidy_->currentIndex() > 0 && !(is_blend && is_nucleus)));
    note_->setText(phased_ && kind_->currentIndex() == polymer
                       ? "The contacts are phased, so each homologue gets its own chain."
                       : "");
    if (is_blend) {
      note_->setText(is_nucleus
                         ? "Without phased contacts the two copies cannot be told apart, so a whole nucleus "
                           "would be false. Choose a chromosome or a region."
                         : "The contacts are not phased, so the chain will be a blend of the two copies.");
    }
  }

  void build() {
    const int kind = kind_->currentIndex();
    const bool is_stored = workspace_.view.shows_stored();
    workspace_.view.change([&](ProjectView& view) {
      StructureRef structure{
          .subject = view.subject,
          .is_group = view.is_group,
          .plan = {.method = kind == polymer ? StructureMethod::polymer : StructureMethod::max3d,
                   .region = extent_->currentData().toString().toStdString(),
                   .resolution = resolution_->currentData().toLongLong(),
                   .replicates = replicates_->value(),
                   .ploidy = asks_ploidy() ? ploidy_->currentIndex() : 0}};
      StructureView& structures = view.structures;
      structures.shown.resize(beside_->isChecked() && kind != both_3dmax ? 1 : 0);
      if (structures.shown.empty()) {
        const bool by_place = structures.colour <= StructureColour::chromosome;
        if (by_place)
          structures.colour =
              structure.plan.region.empty() ? StructureColour::chromosome : StructureColour::position;
        structures.camera = {};
        structures.hidden.clear();
      }
      if (kind != enhanced_3dmax) structures.shown.push_back(structure);
      structure.enhanced = true;
      structure.recipe = is_stored ? Recipe{.method = ""} : view.recipe;
      if (kind >= enhanced_3dmax) structures.shown.push_back(structure);
    });
  }

  Workspace& workspace_;
  QComboBox* kind_;
  QComboBox* extent_;
  QComboBox* resolution_;
  QComboBox* ploidy_;
  QSpinBox* replicates_;
  QCheckBox* beside_;
  QLabel* note_;
  bool phased_ = false;
  Request checking_;
};

}  // namespace

void ask_for_structure(Workspace& workspace, QWidget* parent) {
  (new StructureDialog(workspace, parent))->open();
}

void open_structure(Workspace& workspace, const std::filesystem::path& file) {
  workspace.view.change([&](ProjectView& view) {
    std::vector<StructureRef>& shown = view.structures.shown;
    shown.resize(std::min<std::size_t>(shown.size(), 1));
    shown.push_back({file});
  });
}

}  // namespace hiclens::ui
