#pragma once

#include <qcustomplot.h>

namespace hiclens::ui {

/// Makes `rect` a thin box without margins or grid, with ticks on the sides in `ticked`.
inline void make_plain_frame(QCPAxisRect& rect, QCPAxis::AxisTypes ticked) {
  rect.setAutoMargins(QCP::msNone);
  rect.setMargins({});
  rect.setLayer("background");
  for (QCPAxis* axis : rect.axes()) {
    axis->setVisible(true);
    axis->setLayer("axes");
    axis->setTicks(ticked.testFlag(axis->axisType()));
    axis->setTickLabels(axis->ticks());
    axis->setSubTicks(false);
    axis->setTickLength(0, 4);
    axis->setTickLabelPadding(3);
    axis->setLabelPadding(3);
    axis->setBasePen(QColor(70, 70, 70));
    axis->setTickPen(QColor(70, 70, 70));
    axis->grid()->setVisible(false);
    axis->grid()->setLayer("grid");
  }
}

}  // namespace hiclens::ui
