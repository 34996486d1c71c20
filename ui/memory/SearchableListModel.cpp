#include "ui/memory/SearchableListModel.h"

#include "ui/common/Theme.h"

namespace reins {

void SearchableListModel::setRows(const QList<ListRow> &rows)
{
    beginResetModel();
    m_rows = rows;
    endResetModel();
}

void SearchableListModel::append(const QList<ListRow> &rows)
{
    if (rows.isEmpty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(rows.size()) - 1);
    m_rows += rows;
    endInsertRows();
}

int SearchableListModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant SearchableListModel::data(const QModelIndex &index, int role) const
{
    constexpr int longestShown = 200;
    if (!index.isValid())
        return {};
    const ListRow &row = at(index.row());
    const bool first = index.column() == 0;
    if (role == Qt::DisplayRole)
        return (first ? row.title : row.detail).left(longestShown).simplified();
    if (role == Qt::DecorationRole && first && row.flagged)
        return themedIcon("warning", Tone::Warning);
    if (role == searchRole)
        return QStringList{row.title, row.detail, row.text}.join('\n');
    return {};
}

} // namespace reins
