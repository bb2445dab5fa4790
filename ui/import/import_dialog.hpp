#pragma once

#include "forms/form_dialog.hpp"
#include "queue/workers.hpp"
#include "study/cells/import_preview.hpp"

class QCheckBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace hiclens::ui {

class BarcodePlot;
class RoleTable;

/// Shows how tables will be read, and asks what they leave open. Each change is tried at once.
class ImportDialog : public FormDialog {
  Q_OBJECT

 public:
  ImportDialog(Workers& workers, QWidget* parent, std::vector<std::string> inputs, ImportPreview first);

  [[nodiscard]] const ImportPreview& preview() const { return preview_; }
  /// The resolution to view at; zero to follow the zoom.
  [[nodiscard]] Bp resolution() const;

 private:
  void add_fields();
  void add_barcode_fields();
  void add_layout_fields();
  [[nodiscard]] ImportOptions read_fields() const;
  void try_options();
  void try_barcodes();
  /// Shows the preview that `make` gives, once it is ready.
  void start(const std::function<ImportPreview(const Job&)>& make);
  void show_preview();
  void show_barcodes();
  void offer_answers(Question::Topic topic);
  void show_problem(const QString& text);

  std::vector<std::string> inputs_;
  ImportOptions options_;
  ImportPreview preview_;
  /// `preview_` is that of `options_`, but for the choice of barcodes.
  bool is_current_ = true;
  Request trying_;

  RoleTable* roles_;
  QLabel* problem_;
  QPlainTextEdit* report_;
  QComboBox* assembly_ = nullptr;
  QComboBox* resolution_ = nullptr;
  QCheckBox* ignore_counts_ = nullptr;
  QCheckBox* keep_duplicates_ = nullptr;
  QCheckBox* drop_overruns_ = nullptr;
  QCheckBox* change_layout_ = nullptr;
  QCheckBox* one_cell_ = nullptr;
  BarcodePlot* barcode_plot_ = nullptr;
  QSpinBox* least_contacts_ = nullptr;
  QComboBox* barcode_list_ = nullptr;
  QComboBox* grouping_ = nullptr;
  QComboBox* coordinates_ = nullptr;
  QLineEdit* bin_size_ = nullptr;
  QLineEdit* chromosome_ = nullptr;
  QComboBox* bins_file_ = nullptr;
};

}  // namespace hiclens::ui
