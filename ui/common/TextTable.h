#pragma once

#include "ui/common/Theme.h"

#include <QTreeView>

#include <functional>
#include <optional>

namespace reins {

/// Rows of plain text that are asked for as they come into sight:
///
///     table->setRows(files.size(), [files](int row, int column) { return TextTable::Cell{...}; });
class TextTable : public QTreeView
{
    Q_OBJECT

public:
    struct Cell
    {
        QString text;
        std::optional<Tone> tone;
        bool bold = false;
    };
    using Cells = std::function<Cell(int row, int column)>;

    TextTable(const QString &objectName, const QString &accessibleName, const QStringList &headings);

    void setRows(qsizetype count, const Cells &cells);
    void chooseRow(qsizetype row);

    [[nodiscard]] int lineHeight() const { return fontMetrics().height() + 8; }

signals:
    /// -1 for none.
    void currentRowChanged(int row);

private:
    class Model;
    Model *m_model;
};

} // namespace reins
