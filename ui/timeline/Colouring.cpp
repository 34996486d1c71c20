#include "ui/timeline/Colouring.h"

#include <QRegularExpression>

namespace reins {

/// Each alternative of the pattern is one group, with a tone of its own.
static QList<TonedSpan> spansByGroup(const QString &text, const QRegularExpression &pattern,
                                     const QList<Tone> &tones)
{
    // Each span costs the layout something, so the rest of a huge text stays plain.
    constexpr qsizetype mostSpans = 3000;
    QList<TonedSpan> spans;
    for (auto matches = pattern.globalMatch(text); matches.hasNext() && spans.size() < mostSpans;) {
        const QRegularExpressionMatch match = matches.next();
        spans.append({match.capturedStart(), match.capturedLength(), tones[match.lastCapturedIndex() - 1]});
    }
    return spans;
}

QList<TonedSpan> pythonSpans(const QString &code)
{
    static const QRegularExpression pattern(
        R"re((#.*)|("""[\s\S]*?(?:"""|\z)|'''[\s\S]*?(?:'''|\z)|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?)|)re"
        R"(\b(and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|)"
        R"(if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)\b|)"
        R"(\b(\d[\w.]*|True\b|False\b|None\b))");
    return spansByGroup(code, pattern, {Tone::Muted, Tone::Good, Tone::Accent, Tone::Warning});
}

QList<TonedSpan> diffSpans(const QString &diff)
{
    static const QRegularExpression pattern(R"(^(?:(\+.*)|(-.*)|([@\\].*)))",
                                            QRegularExpression::MultilineOption);
    return spansByGroup(diff, pattern, {Tone::Good, Tone::Bad, Tone::Muted});
}

} // namespace reins
