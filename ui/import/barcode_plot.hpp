#pragma once

#include <qcustomplot.h>

namespace hiclens::ui {

/// A library's barcodes by rank, against their contacts. Cells form a plateau, and empty droplets a floor
/// below it.
class BarcodePlot : public QCustomPlot {
  Q_OBJECT

 public:
  explicit BarcodePlot(QWidget* parent);

  /// `ranked` has most contacts first. Those that reach `cut` are drawn as cells.
  void show_barcodes(const std::vector<double>& ranked, double cut);

 signals:
  void cut_clicked(double contacts);

 private:
  QCPGraph* others_;
  QCPGraph* cells_;
  QCPItemStraightLine* cut_;
};

}  // namespace hiclens::ui
