#pragma once

#include "engine/rewind/Review.h"
#include "workspace/Diff.h"

namespace reins {

struct DiffRow
{
    enum class Kind : quint8 { File, Hunk, Same, Added, Removed, Remark };

    Kind kind = Kind::Remark;
    qsizetype file = 0;
    /// Within its file, or -1.
    int hunk = -1;
    /// The line that is shown beside it, and the nearest one in the file as it is now. 0 for none.
    int number = 0;
    int presentLine = 0;
    /// The words that undo its file or hunk, or that differ from the line that it pairs with.
    QList<ByteSpan> marks;
};

struct LineCounts
{
    qsizetype added = 0;
    qsizetype removed = 0;

    static LineCounts of(const QString &diff);
    /// Such as "+9 −1".
    [[nodiscard]] QString text() const;
};

/// The diffs of several files as one text, with a row for each of its lines.
struct DiffSheet
{
    /// Takes files from the first on, as far as an editor can show them within a frame.
    static DiffSheet of(const QList<FileDiff> &files, qsizetype first);

    QByteArray text;
    QList<DiffRow> rows;
};

} // namespace reins
