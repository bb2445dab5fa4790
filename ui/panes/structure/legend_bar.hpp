#pragma once

#include <QPainter>
#include <QWidget>

#include "plot/legend.hpp"

namespace hiclens::ui {

/// A legend as a widget that is as high as it needs to be.
class LegendBar final : public QWidget {
 public:
  using QWidget::QWidget;

  void show_legend(const Legend& legend) {
    legend_ = legend;
    setFixedHeight(legend_.height(font(), width()));
    update();
  }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { setFixedHeight(legend_.height(font(), width())); }
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    legend_.draw(painter, rect());
  }

 private:
  Legend legend_;
};

}  // namespace hiclens::ui
