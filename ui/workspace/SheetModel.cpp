#include "ui/workspace/SheetModel.h"

#include "util/Async.h"

#include <QItemSelectionRange>
#include <QTextDocument>

namespace reins {

QString cellOnALine(const QString &cell)
{
    constexpr qsizetype longestShown = 300;
    return cell.left(longestShown).replace('\n', " ¶ ");
}

void SheetModel::setSheet(const std::shared_ptr<const Sheet> &sheet)
{
    m_latest = sheet;
    sort(m_column, m_order);
}

void SheetModel::sort(int column, Qt::SortOrder order)
{
    m_column = column;
    m_order = order;
    onReady(inWorker([sheet = m_latest, column, order] { return sheet->sortedBy(column, order); }), this,
            [this, generation = ++m_generation](const QList<int> &positions) {
                if (generation != m_generation)
                    return;
                beginResetModel();
                m_shown = m_latest;
                m_positions = positions;
                endResetModel();
            });
}

QString SheetModel::textOf(const QItemSelectionRange &range) const
{
    if (range.width() == 1 && range.height() == 1)
        return rowAt(range.top()).cells.value(range.left());
    QString text;
    for (int row = range.top(); row <= range.bottom(); ++row) {
        for (int column = range.left(); column <= range.right(); ++column) {
            QString cell = rowAt(row).cells.value(column);
            if (cell.contains('\t') || cell.contains('\n') || cell.contains('"'))
                cell = '"' + cell.replace('"', "\"\"") + '"';
            text.append(cell).append(column < range.right() ? u'\t' : u'\n');
        }
    }
    return text;
}

int SheetModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_positions.size());
}

int SheetModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown->columns.size());
}

QVariant SheetModel::data(const QModelIndex &index, int role) const
{
    constexpr qsizetype longestTip = 2000;
    if (!index.isValid())
        return {};
    const QString cell = rowAt(index.row()).cells.value(index.column());
    if (role == Qt::DisplayRole)
        return cellOnALine(cell);
    if (role == Qt::ToolTipRole && !cell.isEmpty())
        return Qt::convertFromPlainText(cell.left(longestTip), Qt::WhiteSpaceNormal);
    return role == Qt::TextAlignmentRole ? headerData(index.column(), Qt::Horizontal, role) : QVariant();
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical)
        return role == Qt::DisplayRole && section >= 0 && section < rowCount() ? rowAt(section).number
                                                                               : QVariant();
    const Sheet::Column column = m_shown->columns.value(section);
    if (role == Qt::TextAlignmentRole)
        return ((column.numeric ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    if (role != Qt::DisplayRole)
        return {};
    return column.name.isEmpty() ? tr("Column %1").arg(section + 1) : cellOnALine(column.name);
}

} // namespace reins
