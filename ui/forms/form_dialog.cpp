#include "forms/form_dialog.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QEvent>
#include <QFormLayout>
#include <QPushButton>

#include <set>

#include "base/text.hpp"
#include "common/prompts.hpp"
#include "common/qt_text.hpp"

namespace hiclens::ui {

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& accept_label)
    : QDialog(parent),
      body_(new QHBoxLayout),
      form_(new QFormLayout),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Cancel, this)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  form_->addItem(new QSpacerItem(24 * fontMetrics().height(), 0, QSizePolicy::Minimum, QSizePolicy::Fixed));
  accept_ = buttons_->addButton(accept_label, QDialogButtonBox::AcceptRole);
  accept_->setObjectName("accept");
  accept_->setDefault(true);
  buttons_->button(QDialogButtonBox::Cancel)
      ->setAutoDefault(false);  // or Enter cancels once accepting has been off
  connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
  form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  auto* layout = new QVBoxLayout(this);
  body_->addLayout(form_, 1);
  layout->addLayout(body_);
  layout->addWidget(buttons_);
}

void FormDialog::add_row(const QString& name, const QString& label, QWidget* field, const QString& tooltip) {
  field->setObjectName(name);
  field->setToolTip(plain_tooltip(tooltip));
  form_->addRow(label, field);
}

void FormDialog::add_wide(QWidget* widget) { form_->addRow(widget); }

void FormDialog::add_beside(QWidget* widget) { body_->insertWidget(0, widget); }

QPushButton* FormDialog::add_button(const QString& name, const QString& label,
                                    const std::function<void()>& action) {
  QPushButton* button = buttons_->addButton(label, QDialogButtonBox::ActionRole);
  button->setObjectName(name);
  button->setAutoDefault(false);
  connect(button, &QPushButton::clicked, this, action);
  return button;
}

bool FormDialog::event(QEvent* event) {
  const bool handled = QDialog::event(event);
  // A window's least height does not allow for wrapped text, which can appear at any time.
  if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show)
    resize(width(), std::max(height(), layout()->totalMinimumHeightForWidth(width())));
  return handled;
}

void FormDialog::set_row_visible(QWidget* field, bool visible) { form_->setRowVisible(field, visible); }

void offer_file(QComboBox& box, const QString& label) {
  box.addItem(label, "");
  QObject::connect(&box, &QComboBox::activated, &box, [&box, label](int index) {
    if (index != box.count() - 1) return;
    box.setCurrentIndex(0);
    choose_file(box.window(), label.chopped(1), "All files (*)", [&box, index](const QString& file) {
      box.insertItem(index, shown(to_path(file).filename()), file);
      box.setCurrentIndex(index);
    });
  });
}

QComboBox* file_choice(QWidget* parent, const QString& none, const std::filesystem::path& current) {
  auto* box = new QComboBox(parent);
  box->addItem(none, "");
  if (!current.empty()) box->addItem(shown(current.filename()), shown(current));
  box->setCurrentIndex(box->count() - 1);
  offer_file(*box, "Choose a file…");
  return box;
}

std::filesystem::path chosen_file(const QComboBox& box) { return to_path(box.currentData().toString()); }

void list_resolutions(QComboBox& box, const std::vector<std::int64_t>& resolutions, std::int64_t current) {
  std::set<Bp> sizes(resolutions.begin(), resolutions.end());
  if (current > 0) sizes.insert(current);
  for (const Bp size : sizes) box.addItem(to_qt(format_bp(size)), qint64{size});
  box.setCurrentIndex(std::max(box.findData(qint64{current}), 0));
}

}  // namespace hiclens::ui
