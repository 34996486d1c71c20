#pragma once

#include <QAbstractTableModel>

namespace reins {

struct ListRow
{
    qint64 id = 0;
    QString title;
    QString detail;
    /// Searched, but not shown in the list.
    QString text;
    bool flagged = false;
};

/// Rows with a title and a detail, in the order given.
class SearchableListModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    static constexpr int searchRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    void setRows(const QList<ListRow> &rows);
    void append(const QList<ListRow> &rows);
    [[nodiscard]] const ListRow &at(int row) const { return m_rows.at(row); }

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : 2;
    }
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

private:
    QList<ListRow> m_rows;
};

} // namespace reins
