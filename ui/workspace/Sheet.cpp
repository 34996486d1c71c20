#include "ui/workspace/Sheet.h"

#include "config/CsvTable.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QCollator>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace reins {
namespace {

/// So many rows decide the delimiter, the header and what each column holds.
constexpr qsizetype sheetSampleRows = 200;

bool isBlankRow(const QStringList &cells)
{
    return std::ranges::all_of(cells, &QString::isEmpty);
}

/// Of two that are as common, the greater.
qsizetype commonestWidth(const QList<qsizetype> &widths)
{
    return std::ranges::max(widths, {},
                            [&](qsizetype width) { return std::pair(widths.count(width), width); });
}

/// Counts the rows that the delimiter splits, and again those that it splits alike.
qsizetype delimiterScore(const QByteArray &start, char delimiter)
{
    QList<QStringList> rows = CsvTable::parse(start, delimiter, CsvTable::Quotes::Lenient).rows;
    rows.removeIf(isBlankRow);
    rows = rows.mid(0, sheetSampleRows);
    QList<qsizetype> widths;
    for (const QStringList &cells : std::as_const(rows)) {
        if (cells.size() > 1)
            widths.append(cells.size());
    }
    if (widths.isEmpty() || 2 * widths.size() < rows.size())
        return 0;
    return widths.size() + widths.count(commonestWidth(widths));
}

char bestDelimiter(const QByteArray &utf8, char usual)
{
    const QByteArray start = utf8.left(256LL * 1024);
    std::pair<qsizetype, char> best{0, usual};
    // The first wins a tie, and commas are the likeliest to be part of the cells.
    for (const char delimiter : {'\t', ';', ','}) {
        if (const qsizetype score = delimiterScore(start, delimiter); score > best.first)
            best = {score, delimiter};
    }
    return best.second;
}

std::optional<double> numberInCell(QString cell, const QLocale &locale)
{
    cell.removeIf([](QChar character) {
        return character.isSpace() || character == '%' || character.category() == QChar::Symbol_Currency;
    });
    bool ok = false;
    const double number = locale.toDouble(cell, &ok);
    return ok && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// A title fills less of its row than the table does, and is short or has an empty row below it.
qsizetype titleRowCount(const QList<Sheet::Row> &rows)
{
    QList<qsizetype> widths;
    for (const Sheet::Row &row : rows.mid(0, sheetSampleRows))
        widths.append(row.cells.size());
    if (widths.isEmpty())
        return 0;
    const qsizetype width = commonestWidth(widths);
    qsizetype count = 0;
    while (widths.at(count) < width
           && (2 * widths.at(count) <= width || rows.at(count + 1).number > rows.at(count).number + 1))
        ++count;
    return count;
}

Sheet::Column describeColumn(const Sheet &sheet, qsizetype position)
{
    QStringList cells;
    for (const Sheet::Row &row : sheet.rows.mid(0, sheetSampleRows)) {
        if (const QString cell = row.cells.value(position); !cell.isEmpty())
            cells.append(cell);
    }
    const auto numbersIn = [&cells](const QLocale &locale) {
        return std::ranges::count_if(
            cells, [&](const QString &cell) { return numberInCell(cell, locale).has_value(); });
    };
    QLocale likely(QLocale::English);
    QLocale other(QLocale::German);
    if (sheet.delimiter == ';')
        likely.swap(other);
    const QLocale numbers = numbersIn(other) > numbersIn(likely) ? other : likely;
    return {.longestCell = cells.isEmpty() ? QString() : std::ranges::max(cells, {}, &QString::size),
            .numeric = 2 * numbersIn(numbers) > cells.size(),
            .numbers = numbers};
}

/// Takes the title and the header off the rows, and gives the header. A row of numbers is none.
QStringList takeHeader(Sheet &sheet)
{
    const qsizetype titleRows = titleRowCount(sheet.rows);
    for (const Sheet::Row &row : sheet.rows.first(titleRows))
        sheet.title.append(row.cells.join(QLatin1Char(sheet.delimiter) + QString(' ')));
    sheet.rows.remove(0, titleRows);
    const auto isNumber = [](const QString &cell) {
        return numberInCell(cell, QLocale::English) || numberInCell(cell, QLocale::German);
    };
    if (sheet.rows.isEmpty() || std::ranges::all_of(sheet.rows.constFirst().cells, isNumber))
        return {};
    return sheet.rows.takeFirst().cells;
}

} // namespace

Result<Sheet> Sheet::read(const QByteArray &bytes, char usualDelimiter)
{
    if (bytes.size() > sizeLimit) {
        return failure(Tr::tr("Files of up to %1 show as a table. Turn Preview off to see the text.")
                           .arg(QLocale().formattedDataSize(sizeLimit, 0)));
    }
    QString text = decodeText(bytes).text;
    const QByteArray utf8 = text.replace("\r\n", "\n").toUtf8();
    Sheet sheet{.delimiter = bestDelimiter(utf8, usualDelimiter)};
    CsvTable table = CsvTable::parse(utf8, sheet.delimiter);
    if (table.broken) {
        sheet.doubtfulRow = static_cast<int>(table.rows.size()) + 1;
        table = CsvTable::parse(utf8, sheet.delimiter, CsvTable::Quotes::Lenient);
    }

    int number = 0;
    for (QStringList &cells : table.rows) {
        ++number;
        while (!cells.isEmpty() && cells.constLast().isEmpty())
            cells.removeLast();
        if (cells.size() > columnLimit) {
            return failure(Tr::tr("Row %L1 has more than %L2 cells. Turn Preview off to see the text.")
                               .arg(number)
                               .arg(columnLimit));
        }
        if (!cells.isEmpty())
            sheet.rows.append({number, std::move(cells)});
    }
    const QStringList header = takeHeader(sheet);
    qsizetype width = header.size();
    for (const Row &row : std::as_const(sheet.rows))
        width = std::max(width, row.cells.size());
    for (qsizetype position = 0; position < width; ++position) {
        sheet.columns.append(describeColumn(sheet, position));
        sheet.columns.last().name = header.value(position);
    }
    return sheet;
}

QList<int> Sheet::sortedBy(int column, Qt::SortOrder order) const
{
    QList<int> positions(rows.size());
    std::iota(positions.begin(), positions.end(), 0);
    if (column < 0 || column >= columns.size())
        return positions;

    enum class Kind : quint8 { Number, Text, Empty };
    struct Key
    {
        Kind kind;
        double number;
        QString text;
    };
    QList<Key> keys;
    keys.reserve(rows.size());
    for (const Row &row : rows) {
        const QString cell = row.cells.value(column);
        const std::optional<double> number = numberInCell(cell, columns.at(column).numbers);
        const Kind other = cell.isEmpty() ? Kind::Empty : Kind::Text;
        keys.append({number ? Kind::Number : other, number.value_or(0), cell});
    }
    QCollator collator;
    collator.setCaseSensitivity(Qt::CaseInsensitive);
    collator.setNumericMode(true);
    std::ranges::sort(positions, [&](int first, int second) {
        const Key &a = keys.at(first);
        const Key &b = keys.at(second);
        if (a.kind != b.kind)
            return a.kind < b.kind;
        const double difference =
            a.kind == Kind::Text ? collator.compare(a.text, b.text) : a.number - b.number;
        return difference == 0 ? first < second : (difference < 0) == (order == Qt::AscendingOrder);
    });
    return positions;
}

std::optional<char> delimiterForName(const QString &fileName)
{
    if (fileName.endsWith(".csv", Qt::CaseInsensitive))
        return ',';
    return fileName.endsWith(".tsv", Qt::CaseInsensitive) ? std::optional('\t') : std::nullopt;
}

} // namespace reins
