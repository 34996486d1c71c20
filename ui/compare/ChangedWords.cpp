#include "ui/compare/ChangedWords.h"

#include "ui/common/Theme.h"
#include "ui/editor/CodeEditor.h"

#include <algorithm>

namespace reins {

/// Leaves out the words with which both lines begin or end.
static QList<ByteSpan> changedWordsOfLines(const QByteArray &diff, ByteSpan removed, ByteSpan added)
{
    const QByteArrayView before = QByteArrayView(diff).sliced(removed.start, removed.length);
    const QByteArrayView after = QByteArrayView(diff).sliced(added.start, added.length);
    const auto inWord = [&](qsizetype inBefore, qsizetype inAfter) {
        const auto letterAt = [](QByteArrayView line, qsizetype place) {
            return place >= 0 && place < line.size() && line[place] != ' ';
        };
        return letterAt(before, inBefore) || letterAt(after, inAfter);
    };
    qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
    while (head > 0 && before[head - 1] != ' ' && inWord(head, head))
        --head;
    qsizetype tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first
        - before.rbegin();
    while (tail > 0 && before[before.size() - tail] != ' '
           && inWord(before.size() - tail - 1, after.size() - tail - 1))
        --tail;
    if (head + tail == 0)
        return {};
    return {{removed.start + head, removed.length - head - tail},
            {added.start + head, added.length - head - tail}};
}

QList<ByteSpan> changedWordsIn(const QByteArray &diff)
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
