#include "common/qt_text.hpp"

#include <QLabel>

namespace hiclens::ui {

QLabel* plain_label(const QString& text, QWidget* parent, bool wraps) {
  auto* label = new QLabel(parent);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(wraps);
  return label;
}

QLabel* heading_label(const QString& text, QWidget* parent) {
  QLabel* label = plain_label(text, parent);
  QFont bold = label->font();
  bold.setBold(true);
  label->setFont(bold);
  return label;
}

}  // namespace hiclens::ui
