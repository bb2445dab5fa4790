#pragma once

#include <QAbstractTableModel>

#include <memory>

#include "jobs/compare_groups/group_comparison.hpp"

namespace hiclens::ui {

/// A column for each boundary. First each group's share of cells that have it, then the cells.
[[nodiscard]] QAbstractTableModel* make_boundary_table(std::shared_ptr<const Comparison> comparison,
                                                       QObject* parent);

}  // namespace hiclens::ui
