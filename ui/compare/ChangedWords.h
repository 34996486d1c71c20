#pragma once

#include <QList>

namespace reins {

class CodeEditor;

struct ByteSpan
{
    qsizetype start = 0;
    qsizetype length = 0;
};

/// In a unified diff, the words in which each replaced line differs from the one that replaces it.
QList<ByteSpan> changedWordsIn(const QByteArray &diff);

/// Shows a diff with a frame around those words, since one line of a prompt is a whole paragraph.
void showDiffOfProse(CodeEditor *viewer, const QString &diff);

} // namespace reins
