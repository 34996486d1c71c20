#include "workspace/Glob.h"

namespace reins {

/// Reads "[...]" from the start of the text. Gives the number of characters used, or 0 if it is not closed.
static qsizetype appendCharacterClass(QStringView text, QString &expression)
{
    static const QRegularExpression bracketed(R"(^\[([!^]?+)(\]?+(?:\[:\w+:\]|\\.|[^\]])*+)\])");
    const QRegularExpressionMatch match = bracketed.match(text.toString());
    if (match.hasMatch())
        expression +=
            (match.capturedLength(1) > 0 ? QString("(?!/)[^") : QString("(?!/)[")) + match.captured(2) + ']';
    return match.capturedLength();
}

/// Reads the stars at a position, and the slash that belongs to `**/`. Gives the number of characters used.
static qsizetype appendStars(QStringView glob, qsizetype start, QString &expression)
{
    qsizetype end = start;
    while (end < glob.size() && glob[end] == u'*')
        ++end;
    const bool crossesFolders =
        end - start > 1 && (start == 0 || QStringView(u"/{,").contains(glob[start - 1]));
    if (crossesFolders && glob.sliced(end).startsWith(u'/')) {
        expression += "(?:.*/)?";
        return end - start + 1;
    }
    const bool isLast = end == glob.size() || QStringView(u",}").contains(glob[end]);
    expression += crossesFolders && isLast ? QString(".+") : QString("[^/]*");
    return end - start;
}

QString globExpression(QStringView glob, Braces braces)
{
    QString expression = glob.contains(u'/') ? QString() : QString("(?:.*/)?");
    glob = glob.sliced(glob.startsWith(u'/') ? 1 : 0);
    int openBraces = 0;
    for (qsizetype i = 0; i < glob.size(); ++i) {
        const QChar character = glob[i];
        if (character == u'*') {
            i += appendStars(glob, i, expression) - 1;
        } else if (character == u'?') {
            expression += "[^/]";
        } else if (const qsizetype used =
                       character == u'[' ? appendCharacterClass(glob.sliced(i), expression) : 0;
                   used > 0) {
            i += used - 1;
        } else if (character == u'{' && braces == Braces::Alternatives) {
            expression += "(?:";
            ++openBraces;
        } else if (character == u',' && openBraces > 0) {
            expression += '|';
        } else if (character == u'}' && openBraces > 0) {
            expression += ')';
            --openBraces;
        } else {
            i += character == u'\\' && i + 1 < glob.size() ? 1 : 0;
            expression +=
                glob[i].isSurrogate() ? QString(glob[i]) : QRegularExpression::escape(glob.sliced(i, 1));
        }
    }
    return expression;
}

Glob::Glob(const QString &glob, Qt::CaseSensitivity sensitivity)
    : m_excludes(glob.startsWith(u'!'))
{
    QString bare = glob.mid(m_excludes ? 1 : 0);
    bare.remove(0, bare.startsWith("./") ? 1 : 0);
    // What is said of a folder holds for all that is in it.
    QString below = m_excludes ? QString("(?:/.+)?") : QString();
    if (bare.endsWith(u'/')) {
        bare.chop(1);
        below = "/.+";
    }
    m_expression.setPattern(QRegularExpression::anchoredPattern(
        glob.isEmpty() ? QString(".*") : globExpression(bare, Braces::Alternatives) + below));
    m_expression.setPatternOptions(QRegularExpression::DotMatchesEverythingOption
                                   | (sensitivity == Qt::CaseSensitive
                                          ? QRegularExpression::NoPatternOption
                                          : QRegularExpression::CaseInsensitiveOption));
}

bool Glob::chooses(const QString &path, const QString &folder) const
{
    if (!isValid())
        return false;
    const bool matches =
        m_expression.match(path).hasMatch()
        || (path.startsWith(folder + u'/') && m_expression.match(path.sliced(folder.size() + 1)).hasMatch());
    return matches != m_excludes;
}

} // namespace reins
