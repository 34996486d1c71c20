#include "agent/Shorten.h"

#include "agent/Effects.h"

#include <QRegularExpression>

namespace reins {

static QString withoutMiddle(const QString &text, qsizetype kept, const QString &advice)
{
    qsizetype headEnd = kept * 2 / 3;
    qsizetype tailStart = text.size() - (kept - headEnd);
    // Cut at a line's end where one is near, and never inside a character.
    if (const qsizetype lineEnd = text.lastIndexOf('\n', headEnd); lineEnd > headEnd * 3 / 4)
        headEnd = lineEnd;
    if (const qsizetype lineEnd = text.indexOf('\n', tailStart);
        lineEnd >= 0 && lineEnd < tailStart + kept / 12)
        tailStart = lineEnd + 1;
    if (headEnd > 0 && text.at(headEnd - 1).isHighSurrogate())
        --headEnd;
    if (tailStart < text.size() && text.at(tailStart).isLowSurrogate())
        ++tailStart;

    const QStringView view(text);
    const qsizetype firstLine = view.first(headEnd + 1).count('\n') + 1;
    const qsizetype lastLine = view.first(tailStart - 1).count('\n') + 1;
    QString mark = QString("%1 characters left out").arg(tailStart - headEnd);
    if (lastLine > firstLine)
        mark += QString(", lines %1 to %2 of this text").arg(firstLine).arg(lastLine);
    if (!advice.isEmpty())
        mark += ". " + advice;
    return text.first(headEnd) + "\n[... " + mark + " ...]\n" + text.sliced(tailStart);
}

QString shortenToTokens(const Effects &effects, const QString &text, int tokens, const QString &advice)
{
    QString shortened = text;
    qsizetype kept = text.size();
    for (int count = effects.countTokens(text); count > tokens && kept > 0;
         count = effects.countTokens(shortened)) {
        kept = kept * std::max(tokens, 0) / count * 19 / 20;
        shortened = withoutMiddle(text, kept, advice);
    }
    return shortened;
}

TextPage shortenToTokens(const Effects &effects, const TextPage &page, int tokens)
{
    TextPage shortened = page;
    qsizetype kept = page.text.size();
    for (int count = effects.countTokens(page.text); count > tokens && kept > 0;
         count = effects.countTokens(shortened.text)) {
        kept = kept * std::max(tokens, 0) / count * 19 / 20;
        shortened = page.shortened(kept);
    }
    return shortened;
}

int fairShare(QList<int> sizes, int total)
{
    std::ranges::sort(sizes);
    int share = total;
    for (qsizetype i = 0; i < sizes.size() && (i == 0 || sizes.at(i - 1) <= share); ++i) {
        share = total / static_cast<int>(sizes.size() - i);
        total -= sizes.at(i);
    }
    return share;
}

qint64 charactersLeftOut(const QString &text)
{
    static const QRegularExpression mark(R"(\[\.\.\. (\d{1,12}) characters left out)");
    qint64 characters = 0;
    for (const QRegularExpressionMatch &match : mark.globalMatch(text))
        characters += match.capturedView(1).toLongLong();
    return characters;
}

} // namespace reins
