#pragma once

#include "common/form_dialog.hpp"
#include "jobs/workers.hpp"
#include "tasks/import_preview.hpp"

class QCheckBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace hiclens::ui {

/// Shows how tables will be read, and asks what they leave open. Each change is tried at once.
class ImportDialog : public FormDialog {
  Q_OBJECT

 public:
  ImportDialog(Workers& workers, QWidget* parent, std::vector<std::string> inputs, ImportPreview first);

  [[nodiscard]] const ImportOptions& options() const { return options_; }
  [[nodiscard]] const ImportPreview& preview() const { return preview_; }
  /// The resolution to view at; zero to follow the zoom.
  [[nodiscard]] Bp resolution() const;

 private:
  void add_fields();
  void add_layout_fields();
  [[nodiscard]] ImportOptions read_fields() const;
  void try_options();
  void show_preview();
  void show_problem(const QString& text);

  std::vector<std::string> inputs_;
  ImportOptions options_;
  ImportPreview preview_;
  Request trying_;

  QPlainTextEdit* first_lines_;
  QLabel* problem_;
  QPlainTextEdit* report_;
  QComboBox* assembly_ = nullptr;
  QComboBox* resolution_ = nullptr;
  QCheckBox* ignore_counts_ = nullptr;
  QCheckBox* keep_duplicates_ = nullptr;
  QCheckBox* drop_overruns_ = nullptr;
  QCheckBox* change_layout_ = nullptr;
  QLineEdit* columns_ = nullptr;
  QComboBox* coordinates_ = nullptr;
  QLineEdit* bin_size_ = nullptr;
  QLineEdit* chromosome_ = nullptr;
  QComboBox* bins_file_ = nullptr;
};

}  // namespace hiclens::ui
