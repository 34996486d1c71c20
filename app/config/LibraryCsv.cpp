#include "config/LibraryCsv.h"

#include "agent/LessonLists.h"
#include "config/CsvTable.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QFile>
#include <QRegularExpression>

#include <optional>

namespace reins {

namespace {

constexpr qint64 largestLibraryMiB = 16;

QStringList libraryColumns()
{
    return {"Goal", "InstantiationPrompt", "Constraints", "Tips"};
}

struct LibraryHeader
{
    qsizetype row = 0;
    /// Where each of libraryColumns() is, or -1.
    QList<qsizetype> columns;
    QString repeated;

    [[nodiscard]] qsizetype found() const { return columns.size() - columns.count(-1); }
};

LibraryHeader readAsHeader(const QStringList &cells, qsizetype row)
{
    static const QRegularExpression spacing(R"([\s\p{Z}_-])");
    QStringList names;
    for (QString cell : cells)
        names.append(cell.remove(spacing));
    LibraryHeader header{.row = row};
    for (const QString &column : libraryColumns()) {
        const auto isColumn = [&column](const QString &name) {
            return name.compare(column, Qt::CaseInsensitive) == 0;
        };
        const auto first = std::ranges::find_if(names, isColumn);
        header.columns.append(first == names.end() ? -1 : first - names.begin());
        if (std::ranges::count_if(names, isColumn) > 1)
            header.repeated = column;
    }
    return header;
}

struct LibraryTable
{
    CsvTable table;
    LibraryHeader header;
};

/// The delimiter is the one that gives the best header, and whatever is above that is a title.
LibraryTable findLibraryTable(const QByteArray &utf8)
{
    constexpr qsizetype lowestHeader = 100;
    LibraryTable best;
    for (const char delimiter : {',', ';', '\t'}) {
        const CsvTable table = CsvTable::parse(utf8, delimiter);
        for (qsizetype row = 0; row < std::min(table.rows.size(), lowestHeader); ++row) {
            if (const LibraryHeader header = readAsHeader(table.rows.at(row), row);
                header.found() > best.header.found())
                best = {table, header};
        }
        if (best.header.found() == libraryColumns().size())
            break;
    }
    return best;
}

Result<> checkLibraryTable(const LibraryTable &library)
{
    const LibraryHeader &header = library.header;
    const QString wanted = libraryColumns().join(',');
    if (header.found() == 0)
        return failure(Tr::tr("It has no header. Its first row should be %1.").arg(wanted));
    if (const qsizetype missing = header.columns.indexOf(-1); missing >= 0) {
        return failure(Tr::tr("The header has no column %1. It should be %2.")
                           .arg(libraryColumns().at(missing), wanted));
    }
    if (!header.repeated.isEmpty())
        return failure(Tr::tr("The header has the column %1 twice. Remove one.").arg(header.repeated));
    if (library.table.broken) {
        return failure(
            Tr::tr("Row %1 has a quote that is out of place or never closed. Put the cell in quotes, "
                   "and double each quote inside it.")
                .arg(library.table.rows.size() + 1));
    }
    return {};
}

/// Gives nothing for an empty row, the header again, or the end of a fence that the file was copied in.
Result<std::optional<Lessons>> readLibraryRow(const LibraryTable &library, qsizetype row)
{
    const QStringList &cells = library.table.rows.at(row);
    const QStringList &names = library.table.rows.at(library.header.row);
    if (const QString all = cells.join(QString()); all.isEmpty() || all == "```" || cells == names)
        return std::nullopt;
    for (qsizetype i = library.header.columns.first(); i < cells.size(); ++i) {
        if (names.value(i).isEmpty() && !cells.at(i).isEmpty()) {
            return failure(Tr::tr("Row %1 has a cell with no column above it. Put a cell in quotes if it has "
                                  "the separator in it.")
                               .arg(row + 1));
        }
    }
    const auto cell = [&](qsizetype column) {
        const QString text = cells.value(library.header.columns.at(column));
        return text.startsWith('\'') && needsGuard(text) ? text.sliced(1) : text;
    };
    if (cell(0).isEmpty())
        return failure(Tr::tr("Row %1 has no goal.").arg(row + 1));
    return Lessons{.goal = cell(0), .prompt = cell(1), .constraints = {cell(2)}, .tips = {cell(3)}};
}

Result<QList<Lessons>> readLibraryRows(const LibraryTable &library)
{
    QList<Lessons> entries;
    QHash<QString, qsizetype> byGoal;
    for (qsizetype row = library.header.row + 1; row < library.table.rows.size(); ++row) {
        const Result<std::optional<Lessons>> read = readLibraryRow(library, row);
        if (!read)
            return failure(read.error());
        if (!read->has_value())
            continue;
        const Lessons &written = **read;
        const qsizetype index = byGoal.value(written.goal.simplified(), entries.size());
        if (index == entries.size()) {
            byGoal.insert(written.goal.simplified(), index);
            entries.append({.goal = written.goal});
        }
        Lessons &entry = entries[index];
        entry.prompt = written.prompt.isEmpty() ? entry.prompt : written.prompt;
        entry.constraints += written.constraints;
        entry.tips += written.tips;
    }
    for (Lessons &entry : entries) {
        entry.constraints = newLessons(entry.constraints);
        entry.tips = newLessons(entry.tips);
    }
    return entries;
}

Result<QList<Lessons>> readLibraryFile(const QString &path)
{
    constexpr qint64 largest = largestLibraryMiB * 1024 * 1024;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(file.errorString() + '.');
    const QByteArray bytes = file.read(largest + 1);
    if (bytes.size() > largest)
        return failure(Tr::tr("It is larger than %1 MiB.").arg(largestLibraryMiB));
    auto [text, lossy] = decodeText(bytes);
    if (lossy || text.contains(QChar::Null))
        return failure(Tr::tr("It is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”."));

    const LibraryTable library = findLibraryTable(text.replace("\r\n", "\n").replace('\r', '\n').toUtf8());
    if (const Result<> checked = checkLibraryTable(library); !checked)
        return failure(checked.error());
    return readLibraryRows(library);
}

} // namespace

Result<QList<Lessons>> loadLibraryCsv(const QString &path)
{
    Result<QList<Lessons>> entries = readLibraryFile(path);
    if (!entries)
        return failure(Tr::tr("Nothing was imported from %1. %2").arg(path, entries.error()));
    return entries;
}

QByteArray libraryCsv(const QList<Lessons> &entries)
{
    QByteArray csv = libraryColumns().join(',').toUtf8() + "\r\n";
    for (const Lessons &entry : entries) {
        QByteArrayList cells;
        for (const QString &text :
             {entry.goal, entry.prompt, entry.constraints.join('\n'), entry.tips.join('\n')})
            cells.append(csvCell(text));
        csv += cells.join(',') + "\r\n";
    }
    return csv;
}

Result<> saveLibraryCsv(const QString &path, const QList<Lessons> &entries)
{
    return saveUserFile(path, libraryCsv(entries));
}

QString describeImport(qsizetype entries, qsizetype replaced)
{
    return Tr::tr("Entries added: %1. Replaced: %2.").arg(entries - replaced).arg(replaced);
}

} // namespace reins
