#include "model/cell_table.hpp"

#include <QColor>

#include "common/qt_text.hpp"
#include "io/cell_names.hpp"
#include "io/text/numbers.hpp"

namespace hiclens::ui {
namespace {

struct Heading {
  const char* title;
  const char* help;
};

constexpr std::array<Heading, CellTable::column_count> headings{{
    {"Cell", "From the file's name, or the name inside it"},
    {"Label", "From a label sheet"},
    {"Batch", "From a label sheet"},
    {"Contacts", "All contacts that were kept"},
    {"Cis", "The share of contacts within one chromosome. A low share suggests a damaged nucleus."},
    {"Short range", "The share of contacts within one chromosome and nearer than 2 Mb"},
    {"Long range", "The share of contacts within one chromosome and at least 2 Mb apart"},
    {"Mitotic band",
     "The share of contacts that span 2 to 12 Mb. Sort by it: cells in mitosis stand far above the rest."},
    {"Dropped", "Contacts left out on opening. Point at a number for the reasons."},
}};

double measure_of(const Subject& cell, int column) {
  const ContactSummary& summary = cell.summary;
  const std::array numbers{summary.contacts,
                           summary.share(summary.cis),
                           summary.share(summary.cis - summary.cis_long_range),
                           summary.share(summary.cis_long_range),
                           summary.share(summary.mitotic),
                           cell.info.report.dropped_total()};
  return numbers.at(column - CellTable::contacts);
}

}  // namespace

class CellRows final : public QAbstractTableModel {
 public:
  CellRows(const Experiment& experiment, QObject* parent)
      : QAbstractTableModel(parent), experiment_(experiment) {
    connect(&experiment, &Experiment::cells_about_to_change, this, [this] { beginResetModel(); });
    connect(&experiment, &Experiment::cells_changed, this, [this] {
      others_ = other_columns(experiment_.project().labels);
      endResetModel();
    });
    connect(&experiment, &Experiment::annotations_changed, this, &CellRows::follow_sheet);
  }

  [[nodiscard]] bool holds_numbers(int column) const {
    return is_from_sheet(column) ? sheet_column(column).holds_numbers : column >= CellTable::contacts;
  }

  [[nodiscard]] std::string text_of(const Subject& cell, int column) const {
    if (column == CellTable::name) return cell.name();
    const auto& labels = experiment_.project().labels;
    const auto label = labels.find(cell.name());
    if (label == labels.end()) return {};
    if (is_from_sheet(column)) return label->second.other(sheet_column(column).heading);
    return column == CellTable::label ? label->second.label : label->second.batch;
  }

  /// A missing value is the lowest.
  [[nodiscard]] double number_of(const Subject& cell, int column) const {
    if (!is_from_sheet(column)) return measure_of(cell, column);
    return parse_value(text_of(cell, column)).value_or(std::numeric_limits<double>::lowest());
  }

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(experiment_.cells().size());
  }
  [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : CellTable::column_count + static_cast<int>(others_.size());
  }

  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return alignment(section);
    if (is_from_sheet(section))
      return role == Qt::DisplayRole ? to_qt(sheet_column(section).heading) : QVariant();
    if (role == Qt::ToolTipRole) return headings.at(section).help;
    return role == Qt::DisplayRole ? headings.at(section).title : QVariant();
  }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    const Subject& cell = *experiment_.cells()[index.row()];
    const int column = index.column();
    if (role == Qt::TextAlignmentRole) return alignment(column);
    if (role == Qt::ForegroundRole && !experiment_.passes_filter(cell)) return QColor(Qt::gray);
    if (role == Qt::ToolTipRole) return tooltip(cell);
    if (role != Qt::DisplayRole) return {};
    if (column < CellTable::contacts || is_from_sheet(column)) return to_qt(text_of(cell, column));
    const double number = number_of(cell, column);
    const bool is_count = column == CellTable::contacts || column == CellTable::dropped;
    return is_count ? to_qt(format_count(number)) : QString::number(100 * number, 'f', 1) + "%";
  }

 private:
  static bool is_from_sheet(int column) { return column >= CellTable::column_count; }
  [[nodiscard]] const OtherColumn& sheet_column(int column) const {
    return others_[column - CellTable::column_count];
  }

  void follow_sheet() {
    std::vector<OtherColumn> now = other_columns(experiment_.project().labels);
    if (now == others_) return;
    beginResetModel();
    others_ = std::move(now);
    endResetModel();
  }

  [[nodiscard]] int alignment(int column) const {
    return (Qt::AlignVCenter | (holds_numbers(column) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
  }

  static QString tooltip(const Subject& cell) {
    std::string text = cell.name() + "\n" + cell.info.file.string() + "\n" + cell.info.report.layout;
    for (const std::string& line : cell.info.report.describe()) text += "\n" + line;
    return plain_tooltip(to_qt(text));
  }

  const Experiment& experiment_;
  std::vector<OtherColumn> others_;
};

CellTable::CellTable(const Experiment& experiment)
    : experiment_(experiment), rows_(new CellRows(experiment, this)) {
  setSourceModel(rows_);
  connect(&experiment, &Experiment::annotations_changed, this, &CellTable::invalidate);
}

const Subject& CellTable::cell_at(int row) const {
  return *experiment_.cells()[mapToSource(index(row, 0)).row()];
}

QModelIndex CellTable::index_of(const std::string& cell) const {
  return mapFromSource(sourceModel()->index(experiment_.row_of(cell), 0));
}

void CellTable::set_search(const QString& text) {
  search_ = text;
  invalidate();
}

void CellTable::set_shows_filtered(bool shows) {
  shows_filtered_ = shows;
  invalidate();
}

bool CellTable::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
  const Subject& cell = *experiment_.cells()[row];
  const auto holds_search = [&](int column) {
    return to_qt(rows_->text_of(cell, column)).contains(search_.trimmed(), Qt::CaseInsensitive);
  };
  return (shows_filtered_ || experiment_.passes_filter(cell) ||
          experiment_.project().filter.only_viewed.contains(cell.name())) &&
         (holds_search(name) || holds_search(label) || holds_search(batch));
}

bool CellTable::lessThan(const QModelIndex& left, const QModelIndex& right) const {
  const Subject& first = *experiment_.cells()[left.row()];
  const Subject& second = *experiment_.cells()[right.row()];
  const int column = left.column();
  if (rows_->holds_numbers(column)) return rows_->number_of(first, column) < rows_->number_of(second, column);
  return natural_less(rows_->text_of(first, column), rows_->text_of(second, column));
}

}  // namespace hiclens::ui
