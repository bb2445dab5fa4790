#include "window/welcome_page.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "common/qt_text.hpp"

namespace hiclens::ui {

QWidget* make_welcome_page(const QList<QAction*>& actions, QWidget* parent) {
  auto* page = new QWidget(parent);
  QLabel* title = plain_label("Drop a cell, or a folder of cells, here", page);
  QFont large = title->font();
  large.setPointSizeF(1.9 * large.pointSizeF());
  title->setFont(large);
  QLabel* formats = plain_label(
      "HiCLens shows single-cell Hi-C beside its enhanced map.\n"
      "It reads .cool, .mcool, .scool, .hic, .pairs, and contact tables and matrices, plain or gzipped.\n"
      "Your files are never changed. The example is 60 simulated cells of three types.",
      page);
  auto* buttons = new QHBoxLayout;
  buttons->addStretch();
  for (const QAction* action : actions) {
    auto* button = new QPushButton(action->text(), page);
    button->setMinimumSize(9 * page->fontMetrics().height(), 2 * page->fontMetrics().height());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    buttons->addWidget(button);
  }
  buttons->addStretch();

  auto* layout = new QVBoxLayout(page);
  layout->setSpacing(20);
  layout->addStretch(2);
  for (QLabel* label : {title, formats}) {
    label->setAlignment(Qt::AlignCenter);
    layout->addWidget(label);
  }
  layout->addLayout(buttons);
  layout->addStretch(3);
  return page;
}

}  // namespace hiclens::ui
