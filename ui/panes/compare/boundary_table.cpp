#include "panes/compare/boundary_table.hpp"

#include <algorithm>

#include "common/qt_text.hpp"
#include "common/theme.hpp"

namespace hiclens::ui {
namespace {
class BoundaryTable final : public QAbstractTableModel {
 public:
  BoundaryTable(std::shared_ptr<const Comparison> comparison, QObject* parent)
      : QAbstractTableModel(parent), comparison_(std::move(comparison)) {}

  [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(2 + comparison_->groups[0].cells.size() + comparison_->groups[1].cells.size());
  }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(comparison_->boundaries.size());
  }

  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (role != Qt::DisplayRole) return {};
    if (orientation == Qt::Horizontal)
      return to_qt(format_bp(comparison_->boundaries[section].start(comparison_->resolution)));
    const auto [side, cell] = place_of(section);
    const ComparedGroup& group = comparison_->groups.at(side);
    return to_qt(section < 2 ? group.name + ": share with a boundary" : group.cells[cell]);
  }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    const auto [side, cell] = place_of(index.row());
    const auto& calls = comparison_->groups.at(side).calls;
    if (role == Qt::TextAlignmentRole) return Qt::AlignCenter;
    if (role == Qt::ForegroundRole) return Inks::series(side);
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    if (index.row() >= 2) {
      const auto call = static_cast<std::size_t>(calls[cell][index.column()]);
      return role == Qt::DisplayRole ? std::array{"", "○", "●"}.at(call)
                                     : std::array{"Too few contacts", "No boundary", "A boundary"}.at(call);
    }
    const auto count = [&](Call call) {
      return std::ranges::count(calls, call,
                                [&](const std::vector<Call>& row) { return row[index.column()]; });
    };
    const auto judged = count(Call::boundary) + count(Call::none);
    if (role == Qt::ToolTipRole)
      return QString("%1 of the %2 cells with enough contacts").arg(count(Call::boundary)).arg(judged);
    return judged > 0 ? QString::number(100 * count(Call::boundary) / judged) + "%" : QString();
  }

 private:
  [[nodiscard]] std::pair<std::size_t, std::size_t> place_of(int row) const {
    if (row < 2) return {row, 0};
    const std::size_t first = comparison_->groups[0].cells.size();
    const auto cell = static_cast<std::size_t>(row - 2);
    return cell < first ? std::pair<std::size_t, std::size_t>(0, cell)
                        : std::pair<std::size_t, std::size_t>(1, cell - first);
  }

  std::shared_ptr<const Comparison> comparison_;
};

}  // namespace

QAbstractTableModel* make_boundary_table(std::shared_ptr<const Comparison> comparison, QObject* parent) {
  return new BoundaryTable(std::move(comparison), parent);
}

}  // namespace hiclens::ui
