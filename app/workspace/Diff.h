#pragma once

#include <QList>
#include <QString>

#include <optional>

namespace reins {

/// A unified diff that starts at its `---` line, or nothing when the two are the same. The bytes are shown as
/// UTF-8; of binary ones it says only that they differ.
QString unifiedDiff(const QByteArray &before, const QByteArray &after, const QString &path);

/// The later text with one hunk of their diff taken back, counted from 0. Nothing if there is no such hunk.
std::optional<QByteArray> withoutHunk(const QByteArray &before, const QByteArray &after, int hunk);

struct ByteSpan
{
    qsizetype start = 0;
    qsizetype length = 0;
};

/// The stretches of words in which two lines differ, as they lie in each.
QList<std::pair<ByteSpan, ByteSpan>> changedWords(const QByteArray &before, const QByteArray &after);

} // namespace reins
