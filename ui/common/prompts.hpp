#pragma once

// Messages, questions and file choosers. None of them blocks: each calls back when it is answered.

#include <QStringList>

#include <functional>
#include <vector>

class QWidget;

namespace hiclens::ui {

void show_message(QWidget* parent, const QString& text, const QString& details = {});

/// News that is no warning.
void inform(QWidget* parent, const QString& text);

struct Answer {
  QString label;
  /// May be empty.
  std::function<void()> action;
};

/// The first answer is the default; the last is also that of Escape.
void ask(QWidget* parent, const QString& text, const std::vector<Answer>& answers);

void choose_files(QWidget* parent, const QString& title, const QString& filter,
                  const std::function<void(const QStringList&)>& chosen);
void choose_file(QWidget* parent, const QString& title, const QString& filter,
                 const std::function<void(const QString&)>& chosen);
void choose_folder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen);

/// The name that comes back ends in `suffix`, such as ".cool".
void choose_output(QWidget* parent, const QString& title, const QString& name, const QString& suffix,
                   const std::function<void(const QString&)>& chosen);

}  // namespace hiclens::ui
