#include "config/LenientYaml.h"

#include "util/Json.h"
#include "util/ReplaceMatches.h"

#include <QRegularExpression>

namespace reins {

static qsizetype yamlIndentOf(const QString &line)
{
    return std::ranges::find_if_not(line, [](QChar character) { return character.isSpace(); }) - line.begin();
}

static bool isBlankYaml(const QString &line)
{
    const QString text = line.trimmed();
    return text.isEmpty() || text.startsWith('#');
}

/// "# note" is a comment, while "#3" and "#topic" are part of the sentence.
static QString withoutYamlComment(const QString &line)
{
    static const QRegularExpression comment(R"((?<!\S)#(?!\S))");
    return line.left(line.indexOf(comment)).trimmed();
}

/// yaml-cpp 0.7 decodes \_ and \N to bytes that are not UTF-8, and refuses surrogate pairs.
static QString respellYamlEscapes(const QString &quoted)
{
    static const QRegularExpression escape(R"(\\(?:u([dD][89abAB][[:xdigit:]]{2})\\u([[:xdigit:]]{4})|.))");
    return replaceMatches(quoted, escape, [](const QRegularExpressionMatch &match) -> QString {
        if (match.capturedLength(1) == 0)
            return match.captured().replace("\\_", "\\u00A0").replace("\\N", "\\u0085");
        return QString(QChar(match.captured(1).toUShort(nullptr, 16)))
               + QChar(match.captured(2).toUShort(nullptr, 16));
    });
}

/// Whether the text is one quoted scalar, or the start of one that is never closed, for the parser to refuse.
static bool isQuotedYaml(const QString &text)
{
    if (!text.startsWith('"') && !text.startsWith('\''))
        return false;
    const QChar quote = text.front();
    for (qsizetype i = 1; i < text.size(); ++i) {
        if (quote == '"' ? text[i] == '\\' : QStringView(text).sliced(i).startsWith(u"''"))
            ++i;
        else if (text[i] == quote)
            return std::ranges::all_of(text.sliced(i + 1).split('\n'), isBlankYaml);
    }
    return true;
}

static bool startsYamlBlock(const QString &line)
{
    static const QRegularExpression header(R"(^[|>][-+\d]{0,2}$)");
    return withoutYamlComment(line).contains(header);
}

/// Rewrites one value, given as the rest of its first line and the lines that follow.
static QString quoteYamlValue(const QStringList &lines)
{
    const auto first = std::ranges::find_if_not(lines, isBlankYaml);
    QString padding(lines.size() - 1, '\n');
    if (first == lines.end())
        return padding;
    if (startsYamlBlock(*first))
        return lines.join('\n');
    if (const QString text = QStringList(first, lines.end()).join('\n').trimmed(); isQuotedYaml(text))
        return (text.startsWith('"') ? respellYamlEscapes(text) : text) + padding.sliced(text.count('\n'));

    QString text;
    qsizetype blankLines = 0;
    for (const QString &line : lines) {
        if (isBlankYaml(line)) {
            blankLines += line.trimmed().isEmpty() ? 1 : 0;
            continue;
        }
        if (!text.isEmpty())
            text += blankLines > 0 ? QString(blankLines, '\n') : QString(" ");
        text += withoutYamlComment(line);
        blankLines = 0;
    }
    return text == "null" || text == "~" ? padding : QString::fromUtf8(toJsonText(text)) + padding;
}

static QString quoteYamlList(const QStringList &lines)
{
    static const QRegularExpression mark(R"(^\s*+(?:[-*\x{2022}\x{2013}]|\d+[.)])(?:\s+|$)|^\s*+-(?=\pL))");
    const auto first = std::ranges::find_if_not(lines, isBlankYaml);
    if (first != lines.end() && first->trimmed().startsWith('['))
        return respellYamlEscapes(lines.join('\n'));
    if (first == lines.begin() || first == lines.end())
        return quoteYamlValue(lines);

    // A list typed with no marks has an item on each line.
    const bool marked = first->contains(mark);
    QList<QStringList> items;
    qsizetype itemIndent = 0;
    bool ownsDeeperLines = false;
    for (const QString &line : QStringList(first, lines.end())) {
        const QRegularExpressionMatch match = mark.match(line);
        const bool deeper = !items.isEmpty() && yamlIndentOf(line) > itemIndent;
        if (marked ? !match.hasMatch() || (deeper && ownsDeeperLines) : deeper || isBlankYaml(line)) {
            items.last().append(line);
            continue;
        }
        const QString text = line.sliced(match.capturedLength()).trimmed();
        items.append({text});
        itemIndent = yamlIndentOf(line);
        // A line that is a whole quoted item leaves no quote open for the next.
        const bool opensQuote = isQuotedYaml(text) && isQuotedYaml(text + "\nmore");
        // A dumper wraps at 80 columns, so the line after a long one may start with a dash by chance.
        const bool wraps = line.size() > 80 || text.isEmpty();
        ownsDeeperLines = opensQuote || wraps || text.endsWith(':') || startsYamlBlock(text);
    }
    QString text(first - lines.begin() - 1, '\n');
    for (const QStringList &item : std::as_const(items))
        text += "\n- " + quoteYamlValue(item);
    return text;
}

static QString quoteYamlEntry(const QString &key, const QStringList &lines, const SentenceKeys &keys)
{
    if (keys.lists.contains(key))
        return key + ": " + quoteYamlList(lines);
    if (keys.texts.contains(key))
        return key + ": " + quoteYamlValue(lines);
    if (key.isEmpty())
        return lines.join('\n');
    // Another key loses its value. Its name stays, since it may be a misspelling.
    return key.left(key.indexOf(':') + 1).trimmed() + QString(lines.size() - 1, '\n');
}

QString quoteTypedText(const QString &yaml, const SentenceKeys &keys)
{
    const QString names = (keys.texts + keys.lists).join('|').replace('_', "[_ -]");
    const QRegularExpression ownKey(QString(R"(^\s*+(["']?)(%1)\1\s*:)").arg(names),
                                    QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression otherKey(
        R"(^\s*+(?:(?:[a-z_]|A(?i:p?i)_)[\w-]*+:(?!\S)|(?:---|\.\.\.)\s*$))");
    // A file pasted from a chat keeps its code fence.
    static const QRegularExpression fence("^```\\w* *$", QRegularExpression::MultilineOption);
    const QStringList lines = QString(yaml).remove(fence).split('\n');
    const auto first = std::ranges::find_if_not(
        lines, [](const QString &line) { return isBlankYaml(line) || line.trimmed() == "---"; });
    if (first == lines.end() || first->trimmed().startsWith('{'))
        return respellYamlEscapes(lines.join('\n'));

    const qsizetype margin = yamlIndentOf(*first);
    QStringList entries;
    QString key;
    QStringList value;
    for (const QString &line : lines) {
        const QRegularExpressionMatch own = ownKey.match(line);
        // One stray space before a key is a slip, and any more is nesting.
        const bool startsEntry = own.hasMatch() ? yamlIndentOf(line) <= margin + 1
                                                : yamlIndentOf(line) <= margin && line.contains(otherKey);
        if (!startsEntry) {
            value.append(line);
            continue;
        }
        if (!value.isEmpty())
            entries.append(quoteYamlEntry(key, value, keys));
        key = own.hasMatch() ? own.captured(2).toLower().replace(' ', '_').replace('-', '_') : line;
        value = {line.sliced(own.capturedLength())};
    }
    entries.append(quoteYamlEntry(key, value, keys));
    return entries.join('\n');
}

} // namespace reins
