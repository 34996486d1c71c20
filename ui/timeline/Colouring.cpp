#include "ui/timeline/Colouring.h"

#include <QRegularExpression>

namespace reins {

/// Each alternative of the pattern is one group, with a tone of its own.
static QList<TonedSpan> spansByGroup(const QString &text, const QRegularExpression &pattern,
                                     const QList<Tone> &tones)
{
    // Each span costs the layout something, so the rest of a huge text stays plain.
    constexpr qsizetype mostSpans = 1500;
    QList<TonedSpan> spans;
    for (auto matches = pattern.globalMatch(text); matches.hasNext() && spans.size() < mostSpans;) {
        const QRegularExpressionMatch match = matches.next();
        spans.append({match.capturedStart(), match.capturedLength(), tones[match.lastCapturedIndex() - 1]});
    }
    return spans;
}

static QRegularExpression patternWithComments(const QString &comments)
{
    return QRegularExpression(
        u'(' + comments
        + R"re()|("""[\s\S]*?(?:"""|\z)|'''[\s\S]*?(?:'''|\z)|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+')|)re"
          R"(\b(and|as|assert|async|await|break|case|catch|class|const|continue|def|del|do|done|elif|else|enum|except|export|)"
          R"(fi|finally|fn|for|from|func|function|global|if|impl|import|in|is|lambda|let|match|new|nonlocal|not|or|package|pass|)"
          R"(private|pub|public|raise|return|static|struct|switch|then|throw|try|use|var|void|while|with|yield|)"
          R"(SELECT|FROM|WHERE|JOIN|GROUP|ORDER|BY|INSERT|UPDATE|DELETE|CREATE)\b|)"
          R"(\b(\d[\w.]*|(?:[Tt]rue|[Ff]alse|None|null|nil)\b))");
}

QList<TonedSpan> codeSpans(const QString &code, const QString &language)
{
    static const QRegularExpression diff(R"(^(?:(\+.*)|(-.*)|([@\\].*)))",
                                         QRegularExpression::MultilineOption);
    static const QList<std::pair<QStringList, QRegularExpression>> families{
        {QString("py python sh bash shell zsh console rb ruby yaml yml toml r perl cmake dockerfile")
             .split(u' '),
         patternWithComments(R"((?<![^\s])#.*)")},
        {QString("c h cc cpp c++ hpp cs csharp java kt kotlin js jsx javascript ts tsx typescript json go rs "
                 "rust swift php css")
             .split(u' '),
         patternWithComments(R"(//.*|/\*[\s\S]*?(?:\*/|\z))")},
        {QString("sql lua").split(u' '), patternWithComments("--.*")}};
    if (language == "diff" || language == "patch")
        return spansByGroup(code, diff, {Tone::Good, Tone::Bad, Tone::Muted});
    for (const auto &[names, pattern] : families) {
        if (names.contains(language, Qt::CaseInsensitive))
            return spansByGroup(code, pattern, {Tone::Muted, Tone::Good, Tone::Accent, Tone::Warning});
    }
    return {};
}

} // namespace reins
