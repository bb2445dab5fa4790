#pragma once

#include <qcustomplot.h>

namespace hiclens::ui {

/// Base pairs, labelled in the unit that `unit_for` gives for the axis's range.
class GenomeTicker final : public QCPAxisTicker {
 public:
  struct Unit {
    double bp;
    const char* name;
  };

  [[nodiscard]] static Unit unit_for(const QCPRange& range) {
    if (range.upper >= 1e6) return {1e6, "Mb"};
    return range.upper >= 1e3 ? Unit{1e3, "kb"} : Unit{1, "bp"};
  }

 protected:
  double getTickStep(const QCPRange& range) override {
    unit_ = unit_for(range).bp;
    double magnitude = 1;
    const double mantissa = getMantissa(range.size() / mTickCount, &magnitude);
    step_ = std::max(1.0, magnitude * pickClosest(mantissa, {1, 2, 5, 10}));
    return step_;
  }

  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
    return QString::number(tick / unit_, 'f', std::max(0, qCeil(-std::log10(step_ / unit_) - 1e-9)));
  }

 private:
  double unit_ = 1;
  double step_ = 1;
};

/// Powers of ten, with 2 and 5 between them on a short scale, written out in full.
class CountTicker final : public QCPAxisTickerLog {
 protected:
  QVector<double> createTickVector(double /*step*/, const QCPRange& range) override {
    QVector<double> ticks;
    for (int power = qFloor(std::log10(range.lower)); power <= qCeil(std::log10(range.upper)); ++power) {
      for (const double step : {1, 2, 5}) {
        if (step == 1 || range.upper / range.lower < (mTickCount > 3 ? 300 : 30))
          ticks.push_back(step * std::pow(10, power));
      }
    }
    return ticks;
  }
};

}  // namespace hiclens::ui
