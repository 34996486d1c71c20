#pragma once

#include "util/Result.h"

#include <QLocale>
#include <QStringList>

#include <optional>

namespace reins {

/// A CSV or TSV file as a table. Its cells are the file's text; numbers only decide their order and
/// alignment. The functions block, so they are for worker threads.
struct Sheet
{
    struct Column
    {
        /// Empty if the file gives none.
        QString name;
        /// Of the first rows.
        QString longestCell;
        bool numeric = false;
        /// Tells a decimal comma from a comma between thousands.
        QLocale numbers;
    };

    struct Row
    {
        /// As a spreadsheet counts, with the title, the header and empty rows.
        int number = 0;
        /// There may be fewer than there are columns.
        QStringList cells;
    };

    static constexpr qsizetype sizeLimit = 10LL * 1024 * 1024;
    static constexpr qsizetype columnLimit = 1000;

    /// The delimiter is the one that makes the best table, or the given one if none makes any.
    static Result<Sheet> read(const QByteArray &bytes, char usualDelimiter);

    /// Positions in `rows`. Numbers come before text, empty cells last either way, and equal cells stay in
    /// the file's order.
    [[nodiscard]] QList<int> sortedBy(int column, Qt::SortOrder order) const;

    char delimiter = ',';
    /// The lines above the header.
    QStringList title;
    QList<Column> columns;
    /// Those that are not empty.
    QList<Row> rows;
    /// The first row with a quote that is out of place or never closed, or 0.
    int doubtfulRow = 0;
};

/// What a file of this name usually has between its cells. Nothing if it is no table.
std::optional<char> delimiterForName(const QString &fileName);

} // namespace reins
