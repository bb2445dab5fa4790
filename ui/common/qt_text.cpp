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

}  // namespace hiclens::ui
