#include "config/CsvTable.h"

#include <QRegularExpression>

#include <csv.h>

namespace reins {

CsvTable CsvTable::parse(const QByteArray &utf8, char delimiter, Quotes quotes)
{
    using Rows = QList<QStringList>;
    const auto addCell = [](void *bytes, size_t size, void *rows) {
        const QString cell =
            QString::fromUtf8(static_cast<const char *>(bytes), static_cast<qsizetype>(size));
        static_cast<Rows *>(rows)->last().append(cell.trimmed());
    };
    const auto endRow = [](int /*character*/, void *rows) { static_cast<Rows *>(rows)->emplaceBack(); };

    const auto size = static_cast<size_t>(utf8.size());
    csv_parser parser{};
    csv_init(&parser,
             quotes == Quotes::Strict ? CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL : CSV_REPALL_NL);
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    // The buffer grows by this much at a time, so one block must hold the longest cell.
    csv_set_blk_size(&parser, size + 1);
    CsvTable table{.rows = {QStringList()}};
    table.broken = csv_parse(&parser, utf8.constData(), size, addCell, endRow, &table.rows) != size
                   || csv_fini(&parser, addCell, endRow, &table.rows) != 0;
    csv_free(&parser);
    table.rows.removeLast();
    return table;
}

// Apostrophes that were there already count too, so that the one that guards a cell can be told from them.
bool needsGuard(const QString &cell)
{
    static const QRegularExpression formula("^'*+[-=+@\\t\\r]");
    return cell.contains(formula);
}

QByteArray csvCell(const QString &text)
{
    QByteArray bytes = text.toUtf8();
    // No pattern matches a text that has half a surrogate pair, so what is tested is what is written.
    if (needsGuard(QString::fromUtf8(bytes)))
        bytes.prepend('\'');
    const auto size = static_cast<size_t>(bytes.size());
    QByteArray cell(static_cast<qsizetype>(csv_write(nullptr, 0, bytes.constData(), size)), '\0');
    csv_write(cell.data(), static_cast<size_t>(cell.size()), bytes.constData(), size);
    return cell;
}

} // namespace reins
