#include "ui/changes/DiffSheet.h"

#include "util/Tr.h"

#include <QRegularExpression>

namespace reins {

namespace {

using RowKind = DiffRow::Kind;

constexpr qsizetype mostDiffRows = 3000;
constexpr qsizetype longestDiffLine = 1000;

struct SheetBuilder
{
    void add(DiffRow row, const QString &text, const QString &link = {})
    {
        const QByteArray bytes = text.left(longestDiffLine).replace(u'\n', u' ').remove(u'\r').toUtf8()
                                 + (text.size() > longestDiffLine ? QByteArray("…") : QByteArray());
        lines.append({sheet.text.size(), bytes.size()});
        sheet.text += bytes;
        if (!link.isEmpty()) {
            sheet.text += "   ";
            row.marks.append({sheet.text.size(), link.toUtf8().size()});
            sheet.text += link.toUtf8();
        }
        sheet.text += '\n';
        sheet.rows.append(row);
    }

    /// For the last row, which replaces that one. Lines that have nothing in common get no marks.
    void markWords(qsizetype removed)
    {
        const ByteSpan before{lines[removed].start + 1, lines[removed].length - 1};
        const ByteSpan after{lines.last().start + 1, lines.last().length - 1};
        for (const auto &[old, now] : changedWords(sheet.text.sliced(before.start, before.length),
                                                   sheet.text.sliced(after.start, after.length))) {
            if (old.length < before.length || now.length < after.length) {
                sheet.rows[removed].marks.append({before.start + old.start, old.length});
                sheet.rows.last().marks.append({after.start + now.start, now.length});
            }
        }
    }

    void addFile(const FileDiff &diff, qsizetype file)
    {
        static const QRegularExpression heading(R"(^@@ -(\d+)\S* \+(\d+))");
        add({RowKind::File, file}, diff.path + "   " + LineCounts::of(diff.text).text(), Tr::tr("Undo file"));
        if (diff.userEdited)
            add({RowKind::Remark, file}, Tr::tr("Some of these changes are your own."));
        int hunk = -1;
        int old = 0;
        int now = 0;
        QList<qsizetype> unpaired;
        for (const QStringView line : diff.text.tokenize(u'\n', Qt::SkipEmptyParts)) {
            if (sheet.rows.size() >= mostDiffRows)
                return;
            const QString text = line.left(longestDiffLine + 1).toString();
            if (const QRegularExpressionMatch match = heading.match(text); match.hasMatch()) {
                old = match.captured(1).toInt();
                now = match.captured(2).toInt();
                ++hunk;
                if (diff.kind == "changed")
                    add({RowKind::Hunk, file, hunk, 0, now}, Tr::tr("Line %1").arg(now), Tr::tr("Undo"));
            } else if (hunk < 0 || text.startsWith(u'\\')) {
                if (!text.startsWith("--- ") && !text.startsWith("+++ "))
                    add({RowKind::Remark, file, hunk}, text);
            } else if (text.startsWith(u'-')) {
                unpaired.append(sheet.rows.size());
                add({RowKind::Removed, file, hunk, old++, now}, text);
            } else if (text.startsWith(u'+')) {
                add({RowKind::Added, file, hunk, now, now}, text);
                ++now;
                if (!unpaired.isEmpty())
                    markWords(unpaired.takeFirst());
            } else {
                unpaired.clear();
                add({RowKind::Same, file, hunk, now, now}, text);
                ++now;
                ++old;
            }
        }
        add({RowKind::Remark, file}, {});
    }

    DiffSheet sheet;
    QList<ByteSpan> lines;
};

} // namespace

LineCounts LineCounts::of(const QString &diff)
{
    const qsizetype first = diff.indexOf("\n@@ ");
    const QStringView hunks = first < 0 ? QStringView() : QStringView(diff).sliced(first);
    return {hunks.count(u"\n+"), hunks.count(u"\n-")};
}

QString LineCounts::text() const
{
    return QString("+%L1 −%L2").arg(added).arg(removed);
}

DiffSheet DiffSheet::of(const QList<FileDiff> &files, qsizetype first)
{
    SheetBuilder builder;
    for (qsizetype file = first; file < files.size() && builder.sheet.rows.size() < mostDiffRows; ++file)
        builder.addFile(files[file], file);
    if (builder.sheet.rows.size() >= mostDiffRows)
        builder.add({RowKind::Remark, builder.sheet.rows.last().file},
                    Tr::tr("At most %L1 lines are shown at once. Choose a file in the list to begin there.")
                        .arg(mostDiffRows));
    return builder.sheet;
}

} // namespace reins
