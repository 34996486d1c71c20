#pragma once

#include <QStringList>

namespace reins {

/// The cells of a CSV text, without the space around them. Empty rows are kept, so that rows count as they do
/// in a spreadsheet.
struct CsvTable
{
    /// A lenient reading takes a quote that is out of place as text, and is never broken.
    enum class Quotes : quint8 { Strict, Lenient };

    QList<QStringList> rows;
    /// A quote is out of place or never closed in the row after the last.
    bool broken = false;

    /// The text's lines must end in \n.
    static CsvTable parse(const QByteArray &utf8, char delimiter, Quotes quotes = Quotes::Strict);
};

/// Whether a spreadsheet would take the cell for a formula, were it not for any apostrophes in front.
bool needsGuard(const QString &cell);
/// The text in quotes, and after an apostrophe if it needs that guard.
QByteArray csvCell(const QString &text);

} // namespace reins
