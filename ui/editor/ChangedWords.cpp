#include "ui/editor/ChangedWords.h"

#include "ui/common/Theme.h"
#include "ui/editor/CodeEditor.h"
#include "workspace/Diff.h"

#include <algorithm>

namespace reins {

/// None for lines that have nothing in common.
static QList<ByteSpan> changedWordsOfLines(const QByteArray &diff, ByteSpan removed, ByteSpan added)
{
    QList<ByteSpan> words;
    for (const auto &[old, now] :
         changedWords(diff.sliced(removed.start, removed.length), diff.sliced(added.start, added.length))) {
        if (old.length < removed.length || now.length < added.length)
            words += {{removed.start + old.start, old.length}, {added.start + now.start, now.length}};
    }
    return words;
}

/// In a unified diff, the words in which each replaced line differs from the one that replaces it.
static QList<ByteSpan> changedWordsIn(const QByteArray &diff)
{
    QList<ByteSpan> words;
    QList<ByteSpan> removed;
    for (qsizetype start = 0; const QByteArray &line : diff.split('\n')) {
        const ByteSpan text{start + 1, line.size() - 1};
        if (line.startsWith('-') && !line.startsWith("--- "))
            removed.append(text);
        else if (line.startsWith('+') && !removed.isEmpty())
            words += changedWordsOfLines(diff, removed.takeFirst(), text);
        else if (!line.startsWith('\\'))
            removed.clear();
        start += line.size() + 1;
    }
    words.removeIf([](ByteSpan span) { return span.length == 0; });
    return words;
}

void showDiffOfProse(CodeEditor *viewer, const QString &diff)
{
    constexpr int frame = QsciScintilla::INDIC_CONTAINER;
    viewer->setText(diff);
    viewer->indicatorDefine(QsciScintilla::StraightBoxIndicator, frame);
    QColor colour = toneColor(viewer->palette(), Tone::Muted);
    viewer->setIndicatorOutlineColor(colour, frame);
    colour.setAlpha(40);
    viewer->setIndicatorForegroundColor(colour, frame);
    viewer->SendScintilla(QsciScintilla::SCI_SETINDICATORCURRENT, frame);
    for (const ByteSpan words : changedWordsIn(viewer->utf8()))
        viewer->SendScintilla(QsciScintilla::SCI_INDICATORFILLRANGE, static_cast<int>(words.start),
                              static_cast<int>(words.length));
}

} // namespace reins
