#include "import/import_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

#include "common/qt_text.hpp"
#include "genome/assemblies.hpp"
#include "import/barcode_plot.hpp"
#include "import/role_table.hpp"
#include "io/cells/barcodes.hpp"
#include "study/maps/map_store.hpp"

namespace hiclens::ui {
namespace {

QPlainTextEdit* text_box(QWidget* parent, const QString& name, int lines) {
  auto* box = new QPlainTextEdit(parent);
  box->setObjectName(name);
  box->setReadOnly(true);
  box->setFocusPolicy(Qt::ClickFocus);
  box->setFixedHeight((lines * box->fontMetrics().lineSpacing()) + 32);
  return box;
}

QString species_of(const std::string& assembly) {
  if (assembly.starts_with("mm")) return "Mouse";
  if (assembly.starts_with("dm")) return "Fly";
  return assembly.starts_with("ce") ? "Worm" : "Human";
}

}  // namespace

ImportDialog::ImportDialog(Workers& workers, QWidget* parent, std::vector<std::string> inputs,
                           ImportPreview first)
    : FormDialog(parent, "Open contacts", "Open"),
      inputs_(std::move(inputs)),
      preview_(std::move(first)),
      trying_(workers),
      roles_(new RoleTable(this)),
      problem_(plain_label({}, this, true)),
      report_(text_box(this, "importReport", 7)) {
  setObjectName("importDialog");
  setMinimumWidth(70 * fontMetrics().height());
  problem_->setObjectName("importProblem");
  problem_->setStyleSheet("background: #fff3cd; color: #4a3b00; border: 1px solid #e0c36a; padding: 8px");
  add_wide(roles_);
  add_wide(problem_);
  add_fields();
  add_barcode_fields();
  add_layout_fields();
  add_wide(report_);
  for (const QComboBox* box : {assembly_, coordinates_, bins_file_, grouping_})
    connect(box, &QComboBox::currentIndexChanged, this, &ImportDialog::try_options);
  for (const QCheckBox* box : {ignore_counts_, keep_duplicates_, drop_overruns_, one_cell_})
    connect(box, &QCheckBox::toggled, this, &ImportDialog::try_options);
  for (const QLineEdit* edit : {bin_size_, chromosome_})
    connect(edit, &QLineEdit::textChanged, this, &ImportDialog::try_options);
  connect(roles_, &RoleTable::roles_changed, this, &ImportDialog::try_options);
  show_preview();
}

void ImportDialog::add_fields() {
  assembly_ = add("assembly", "Assembly", new QComboBox(this),
                  "The genome that the reads were mapped to. Positions alone cannot tell it for sure.");
  assembly_->addItem("As the file says", "");
  for (const std::string& name : built_in_assembly_names())
    assembly_->addItem(species_of(name) + " " + to_qt(name), to_qt(name));
  offer_file(*assembly_, "A chrom.sizes file…");
  assembly_->setMaxVisibleItems(20);
  resolution_ = add("importResolution", "Resolution", new QComboBox(this),
                    "The bin size to look at first. It can be changed at any time.");
  ignore_counts_ =
      add("ignoreCounts", "", new QCheckBox("Count each row as one contact", this),
          "Use this if the count column holds reads of the same molecule, not separate contacts.");
  keep_duplicates_ = add("keepDuplicates", "", new QCheckBox("Keep duplicates", this),
                         "A contact within 1 kb of another at both ends is the same molecule read twice.");
  drop_overruns_ =
      add("dropOverruns", "",
          new QCheckBox("The assembly is right: leave out contacts past a chromosome’s end", this),
          "Such contacts nearly always mean that the assembly is the wrong one.");
  set_row_visible(drop_overruns_, false);
  one_cell_ = add("oneCell", "", new QCheckBox("No column tells cells apart", this),
                  "Otherwise choose Cell above that column.");
  set_row_visible(one_cell_, false);
}

void ImportDialog::add_barcode_fields() {
  barcode_plot_ = new BarcodePlot(this);
  add_wide(barcode_plot_);
  least_contacts_ = add("leastContacts", "A cell has at least", new QSpinBox(this),
                        "Barcodes with fewer contacts are taken for empty droplets, and left out.");
  least_contacts_->setRange(0, std::numeric_limits<int>::max());
  least_contacts_->setSuffix(" contacts");
  least_contacts_->setGroupSeparatorShown(true);
  barcode_list_ = add("barcodeList", "Barcodes", file_choice(this, "All that have enough contacts"),
                      "Or your own list, with a barcode in each line, as from the cells' RNA.");
  connect(barcode_plot_, &BarcodePlot::cut_clicked, this,
          [this](double contacts) { least_contacts_->setValue(qRound(contacts)); });
  connect(least_contacts_, &QSpinBox::valueChanged, this, [this](int contacts) {
    options_.barcodes.least_contacts = contacts;
    try_barcodes();
  });
  connect(barcode_list_, &QComboBox::currentIndexChanged, this, [this] {
    options_.barcodes = {.list = chosen_file(*barcode_list_)};
    try_barcodes();
  });
}

void ImportDialog::add_layout_fields() {
  change_layout_ = add("changeLayout", "", new QCheckBox("Change how the files are read", this),
                       "For a layout that was not recognised rightly.");
  grouping_ = add("grouping", "One cell is", new QComboBox(this), "Which tables belong together.");
  grouping_->addItems({"The files that differ only in chromosomes", "Each file", "Each folder"});
  coordinates_ = add("coordinates", "Coordinates", new QComboBox(this),
                     "What the numbers in the position columns stand for.");
  coordinates_->addItems({"Detected", "Exact positions", "Starts of bins", "Midpoints of bins",
                          "Numbers of bins, from 0", "Numbers of bins, from 1"});
  bin_size_ =
      add("binSize", "The file’s bin size", new QLineEdit(this), "Needed where a file numbers its bins.");
  bin_size_->setPlaceholderText("Detected; or a size such as 1 Mb");
  chromosome_ = add("chromosome", "Chromosome", new QLineEdit(this),
                    "For a matrix of one chromosome that does not name it.");
  bins_file_ =
      add("binsFile", "List of bins", new QComboBox(this),
          "The BED file that numbers the bins of a HiC-Pro or COO matrix, or the table of fragment ends.");
  bins_file_->addItem("Beside the matrix", "");
  offer_file(*bins_file_, "A BED file or table of fends…");
  const auto show_fields = [this](bool visible) {
    for (QWidget* field :
         std::initializer_list<QWidget*>{grouping_, coordinates_, bin_size_, chromosome_, bins_file_})
      set_row_visible(field, visible);
    adjustSize();
  };
  connect(change_layout_, &QCheckBox::toggled, this, show_fields);
  show_fields(false);
}

Bp ImportDialog::resolution() const { return resolution_->currentData().toLongLong(); }

ImportOptions ImportDialog::read_fields() const {
  ImportOptions options{.genome = to_path(assembly_->currentData().toString()),
                        .keep_duplicates = keep_duplicates_->isChecked(),
                        .ignore_counts = ignore_counts_->isChecked(),
                        .drop_overruns = drop_overruns_->isChecked(),
                        .coordinates = static_cast<Coordinates>(coordinates_->currentIndex()),
                        .roles = roles_->chosen_roles(),
                        .grouping = static_cast<Grouping>(grouping_->currentIndex()),
                        .chromosome = chromosome_->text().trimmed().toStdString(),
                        .bins_file = to_path(bins_file_->currentData().toString()),
                        .barcodes = options_.barcodes};
  if (one_cell_->isChecked()) options.cell_columns = {std::string(no_cell_column)};
  if (!bin_size_->text().trimmed().isEmpty()) {
    options.bin_size = parse_bp(bin_size_->text().toStdString()).value_or(0);
    if (options.bin_size == 0) throw UserError("Write the bin size as 40000, 40 kb or 1 Mb.");
  }
  return options;
}

void ImportDialog::show_problem(const QString& text) {
  problem_->setText(text);
  set_row_visible(problem_, !text.isEmpty());
}

void ImportDialog::try_options() {
  accept_button()->setEnabled(false);
  is_current_ = false;
  trying_.cancel();
  report_->clear();
  try {
    options_ = read_fields();
  } catch (const UserError& error) {
    show_problem(to_qt(error.what()));
    return;
  }
  start([inputs = inputs_, options = options_](const Job& job) {
    return preview_import(inputs, options, job);
  });
}

void ImportDialog::try_barcodes() {
  if (!is_current_) {
    try_options();
    return;
  }
  const ImportPreview unchosen{.everything = preview_.everything, .table = preview_.table};
  start([unchosen, choice = options_.barcodes](const Job& job) {
    return preview_barcodes(unchosen, choice, job);
  });
}

void ImportDialog::start(const std::function<ImportPreview(const Job&)>& make) {
  accept_button()->setEnabled(false);
  report_->setPlainText("Reading…");
  trying_.start(
      Priority::view, make,
      [this](ImportPreview preview) {
        is_current_ = true;
        preview_ = std::move(preview);
        show_preview();
      },
      [this](const QString& failure) { show_problem(failure); },
      [this](double fraction) {
        report_->setPlainText(QString("Reading… %1%").arg(qRound(100 * fraction)));
      });
}

void ImportDialog::show_barcodes() {
  // A handful of cells need no plot.
  constexpr std::size_t fewest_barcodes = 20;
  const Library& library = preview_.everything->library;
  const BarcodeChoice& choice = options_.barcodes;
  const bool is_library = library.ranked.size() >= fewest_barcodes;
  for (QWidget* field : std::initializer_list<QWidget*>{barcode_plot_, least_contacts_, barcode_list_})
    set_row_visible(field, is_library);
  if (!is_library) return;
  const double cut = chosen_cut(library, choice);
  barcode_plot_->show_barcodes(library.ranked, cut);
  const QSignalBlocker quiet(least_contacts_);
  if (!choice.least_contacts) least_contacts_->setValue(qRound(cut));
}

void ImportDialog::offer_answers(Question::Topic topic) {
  using Topic = Question::Topic;
  if (topic == Topic::overruns) set_row_visible(drop_overruns_, true);
  if (topic == Topic::cells && preview_.everything->cells.empty()) set_row_visible(one_cell_, true);
  if (topic == Topic::bin_size || topic == Topic::chromosome) change_layout_->setChecked(true);
  if (topic == Topic::assembly && options_.genome.empty()) assembly_->setItemText(0, "Choose…");
}

void ImportDialog::show_preview() {
  roles_->show_table(preview_.table);
  set_row_visible(roles_, !preview_.table.rows.empty());
  show_barcodes();
  report_->setPlainText(to_qt(preview_.describe()));
  const ImportProblem* fault = preview_.first_fault();
  show_problem(fault == nullptr ? QString()
                                : to_qt(fault->message).remove(shown(fault->file.parent_path() / "")));
  if (fault != nullptr && fault->question) offer_answers(fault->question->topic());

  const Bp chosen = resolution();
  resolution_->clear();
  resolution_->addItem("Follow the zoom", 0);
  if (!preview_.sample.cells.empty())
    list_resolutions(*resolution_, viewing_resolutions(preview_.sample.cells.front().info), chosen);
  const auto cells = static_cast<double>(preview_.catalog.cells.size());
  accept_button()->setText(cells > 1 ? "Open " + to_qt(counted(cells, "cell")) : "Open");
  accept_button()->setEnabled(!preview_.sample.cells.empty());
}

}  // namespace hiclens::ui
