#include "commands/PostLength.h"

#include <QRegularExpression>
#include <QTextBoundaryFinder>

namespace reins {

namespace {

int postWeightOf(uint code)
{
    const bool light = code <= 0x10FF || (code >= 0x2000 && code <= 0x200D)
                       || (code >= 0x2010 && code <= 0x201F) || (code >= 0x2032 && code <= 0x2037);
    return light ? 1 : 2;
}

bool isEmojiSequence(const QList<uint> &codes)
{
    constexpr uint keycap = 0x20E3;
    constexpr uint emojiStyle = 0xFE0F;
    const uint first = codes.first();
    const bool pictograph = (first >= 0x2190 && first <= 0x2BFF) || (first >= 0x1F000 && first <= 0x1FAFF);
    return pictograph || codes.last() == keycap || codes.value(1) == emojiStyle;
}

qsizetype weightWithoutLinks(const QString &text)
{
    qsizetype weight = 0;
    QTextBoundaryFinder clusters(QTextBoundaryFinder::Grapheme, text);
    for (qsizetype start = 0; clusters.toNextBoundary() > 0; start = clusters.position()) {
        const QList<uint> codes = QStringView(text).sliced(start, clusters.position() - start).toUcs4();
        if (isEmojiSequence(codes)) {
            weight += 2;
            continue;
        }
        for (const uint code : codes)
            weight += postWeightOf(code);
    }
    return weight;
}

} // namespace

qsizetype weightedPostLength(const QString &text)
{
    constexpr qsizetype linkWeight = 23;
    // X links a bare name under any top-level domain. For the rarer ones, its own count decides.
    static const QRegularExpression link(
        R"((?<![\w@.-])(?:https?://(?:[\w-]+\.)+[a-z]{2,}|(?:[a-z0-9-]+\.)+(?:com|org|net|edu|gov|io|ai|dev|app))\b(?!@))"
        R"((?::\d+)?(?:[/?#](?:[!-~]*[\w/=#+-])?)?)",
        QRegularExpression::CaseInsensitiveOption);
    const QStringList between = text.normalized(QString::NormalizationForm_C).split(link);
    qsizetype weight = (between.size() - 1) * linkWeight;
    for (const QString &part : between)
        weight += weightWithoutLinks(part);
    return weight;
}

} // namespace reins
