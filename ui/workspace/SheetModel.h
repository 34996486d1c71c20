#pragma once

#include "ui/workspace/Sheet.h"

#include <QAbstractTableModel>

#include <memory>

class QItemSelectionRange;

namespace reins {

/// A sheet's rows in the order that was last asked for. They are sorted on a worker thread.
class SheetModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// It takes the place of the present one once it is sorted.
    void setSheet(const std::shared_ptr<const Sheet> &sheet);
    [[nodiscard]] const Sheet &sheet() const { return *m_shown; }
    /// With tabs between the cells, as spreadsheets paste it.
    [[nodiscard]] QString textOf(const QItemSelectionRange &range) const;

    /// Column -1 gives the file's order.
    void sort(int column, Qt::SortOrder order) override;
    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] const Sheet::Row &rowAt(int row) const { return m_shown->rows.at(m_positions.at(row)); }

    std::shared_ptr<const Sheet> m_shown = std::make_shared<const Sheet>();
    std::shared_ptr<const Sheet> m_latest = m_shown;
    QList<int> m_positions;
    int m_column = -1;
    Qt::SortOrder m_order = Qt::AscendingOrder;
    /// Counts sorts, so that a slow result of an earlier one is dropped.
    int m_generation = 0;
};

/// The start of a cell, on one line.
QString cellOnALine(const QString &cell);

} // namespace reins
