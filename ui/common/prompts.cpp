#include "common/prompts.hpp"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace hiclens::ui {
namespace {

constexpr auto folder_key = "lastFolder";

QMessageBox* message_box(QWidget* parent, QMessageBox::Icon icon, const QString& text) {
  auto* box = new QMessageBox(parent);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setWindowTitle("HiCLens");
  box->setIcon(icon);
  box->setTextFormat(Qt::PlainText);
  box->setTextInteractionFlags(Qt::TextSelectableByMouse);
  box->setText(text);
  return box;
}

QFileDialog* file_dialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                         const QString& filter, const std::function<void(const QStringList&)>& chosen) {
  auto* dialog = new QFileDialog(parent, title, QSettings().value(folder_key).toString(), filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(mode);
  QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen] {
    const QStringList files = dialog->selectedFiles();
    if (files.isEmpty()) return;
    QSettings().setValue(folder_key, QFileInfo(files.front()).absolutePath());
    chosen(files);
  });
  return dialog;
}

std::function<void(const QStringList&)> with_first(const std::function<void(const QString&)>& chosen) {
  return [chosen](const QStringList& files) { chosen(files.front()); };
}

}  // namespace

void show_message(QWidget* parent, const QString& text, const QString& details) {
  QMessageBox* box = message_box(parent, QMessageBox::Warning, text);
  box->setDetailedText(details);
  box->setStandardButtons(QMessageBox::Ok);
  box->setEscapeButton(QMessageBox::Ok);
  box->open();
}

void inform(QWidget* parent, const QString& text) {
  message_box(parent, QMessageBox::Information, text)->open();
}

void ask(QWidget* parent, const QString& text, const std::vector<Answer>& answers) {
  QMessageBox* box = message_box(parent, QMessageBox::Question, text);
  for (const Answer& answer : answers) {
    const bool last = &answer == &answers.back();
    QPushButton* button =
        box->addButton(answer.label, last ? QMessageBox::RejectRole : QMessageBox::AcceptRole);
    if (&answer == &answers.front()) box->setDefaultButton(button);
    if (last) box->setEscapeButton(button);
    // Queued, so that the box has closed before the next one opens.
    if (answer.action)
      QObject::connect(button, &QPushButton::clicked, parent, answer.action, Qt::QueuedConnection);
  }
  box->open();
}

void choose_files(QWidget* parent, const QString& title, const QString& filter,
                  const std::function<void(const QStringList&)>& chosen) {
  file_dialog(parent, title, QFileDialog::ExistingFiles, filter, chosen)->open();
}

void choose_file(QWidget* parent, const QString& title, const QString& filter,
                 const std::function<void(const QString&)>& chosen) {
  file_dialog(parent, title, QFileDialog::ExistingFile, filter, with_first(chosen))->open();
}

void choose_folder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen) {
  file_dialog(parent, title, QFileDialog::Directory, {}, with_first(chosen))->open();
}

void choose_output(QWidget* parent, const QString& title, const QString& name, const QString& suffix,
                   const std::function<void(const QString&)>& chosen) {
  const auto with_suffix = [=](const QString& file) {
    if (file.endsWith(suffix, Qt::CaseInsensitive)) {
      chosen(file);
    } else if (const QFileInfo whole(file + suffix); whole.exists()) {
      // Qt adds no suffix to a name with a dot in it, so it has not asked about this file.
      ask(parent, whole.fileName() + " already exists. Replace it?",
          {{"Replace", [=] { chosen(file + suffix); }}, {"Cancel", {}}});
    } else {
      chosen(file + suffix);
    }
  };
  QFileDialog* dialog =
      file_dialog(parent, title, QFileDialog::AnyFile, "*" + suffix, with_first(with_suffix));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(suffix);
  dialog->selectFile(name + suffix);
  dialog->open();
}

}  // namespace hiclens::ui
