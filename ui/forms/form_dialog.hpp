#pragma once

#include <QDialog>
#include <filesystem>

class QComboBox;
class QFormLayout;
class QPushButton;
class QDialogButtonBox;
class QHBoxLayout;

namespace hiclens::ui {

/// A dialog of labelled fields above an accept and a cancel button. It deletes itself when closed.
class FormDialog : public QDialog {
  Q_OBJECT

 public:
  FormDialog(QWidget* parent, const QString& title, const QString& accept_label);

  /// Adds a row, and returns `field`.
  template <typename Field>
  Field* add(const QString& name, const QString& label, Field* field, const QString& tooltip) {
    add_row(name, label, field, tooltip);
    return field;
  }
  /// Adds a widget of the dialog's whole width, below those so far.
  void add_wide(QWidget* widget);
  /// Puts a widget to the left of all the fields.
  void add_beside(QWidget* widget);
  /// A button that does not close the dialog.
  QPushButton* add_button(const QString& name, const QString& label, const std::function<void()>& action);
  void set_row_visible(QWidget* field, bool visible);

  [[nodiscard]] QPushButton* accept_button() const { return accept_; }

 protected:
  bool event(QEvent* event) override;

 private:
  void add_row(const QString& name, const QString& label, QWidget* field, const QString& tooltip);

  QHBoxLayout* body_;
  QFormLayout* form_;
  QDialogButtonBox* buttons_;
  QPushButton* accept_;
};

/// Ends `box` with an item that asks for a file, which then becomes an item with its path as data.
void offer_file(QComboBox& box, const QString& label);

/// A list of `none`, `current` unless that is empty, and an item that asks for a file.
[[nodiscard]] QComboBox* file_choice(QWidget* parent, const QString& none,
                                     const std::filesystem::path& current = {});
/// Empty for none.
[[nodiscard]] std::filesystem::path chosen_file(const QComboBox& box);

/// Fills `box` with bin sizes, kept as each item's data, and selects `current`, adding it if need be.
void list_resolutions(QComboBox& box, const std::vector<std::int64_t>& resolutions, std::int64_t current);

}  // namespace hiclens::ui
