#include "ui/common/TextTable.h"

namespace reins {

class TextTable::Model : public QAbstractTableModel
{
public:
    Model(QStringList headings, TextTable *table)
        : QAbstractTableModel(table)
        , m_table(table)
        , m_headings(std::move(headings))
    {
    }

    void setRows(qsizetype count, const Cells &cells)
    {
        beginResetModel();
        m_count = static_cast<int>(count);
        m_cells = cells;
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : m_count;
    }

    [[nodiscard]] int columnCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section)
                                                                        : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid()
            || (role != Qt::DisplayRole && role != Qt::ForegroundRole && role != Qt::FontRole
                && role != Qt::SizeHintRole))
            return {};
        const Cell cell = m_cells(index.row(), index.column());
        if (role == Qt::DisplayRole)
            return cell.text;
        if (role == Qt::SizeHintRole)
            return QSize(m_table->fontMetrics().horizontalAdvance(cell.text) + 16, m_table->lineHeight());
        if (role == Qt::ForegroundRole)
            return cell.tone ? toneColor(m_table->palette(), *cell.tone) : QVariant();
        QFont font = m_table->font();
        font.setBold(cell.bold);
        return font;
    }

private:
    const TextTable *m_table;
    QStringList m_headings;
    int m_count = 0;
    Cells m_cells;
};

TextTable::TextTable(const QString &objectName, const QString &accessibleName, const QStringList &headings)
    : m_model(new Model(headings, this))
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setModel(m_model);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex &current) { emit currentRowChanged(current.row()); });
}

void TextTable::setRows(qsizetype count, const Cells &cells)
{
    m_model->setRows(count, cells);
}

void TextTable::chooseRow(qsizetype row)
{
    setCurrentIndex(m_model->index(static_cast<int>(row), 0));
    scrollTo(currentIndex(), PositionAtCenter);
}

} // namespace reins
