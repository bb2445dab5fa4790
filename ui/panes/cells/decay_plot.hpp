#pragma once

#include <qcustomplot.h>

#include "analysis/contact_summary.hpp"

namespace hiclens::ui {

/// How each cell's cis contacts spread over distance. Mitotic cells stand out with a bump at 2 to 12 Mb.
class DecayPlot : public QCustomPlot {
  Q_OBJECT

 public:
  using Cells = std::vector<const ContactSummary*>;

  explicit DecayPlot(QWidget* parent);

  /// Of many cells, an even sample is drawn.
  void show_cells(const Cells& listed, const Cells& selected);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void ink();
  QCPGraph* add_curve(const ContactSummary& cell, const QPen& pen);
  void add_curves(const Cells& cells, const QPen& pen, const QString& name);
};

}  // namespace hiclens::ui
