#include "chat/LenientJson.h"

#include "util/JsonParser.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace reins {

/// The name in a reasoning tag that starts the text with the given opening, "<" or "</"; else nothing.
static QStringView reasoningTagName(QStringView text, QStringView opening)
{
    if (!text.startsWith(opening))
        return {};
    const QStringView rest = text.sliced(opening.size());
    static constexpr std::array<QStringView, 4> names{u"think>", u"thinking>", u"thought>", u"reasoning>"};
    for (const QStringView name : names) {
        if (rest.startsWith(name, Qt::CaseInsensitive))
            return name;
    }
    return {};
}

/// Tells a closing tag that ends reasoning from one that a sentence mentions.
static bool tagStandsApart(QStringView reply, qsizetype start, qsizetype end)
{
    if (start == 0 || reply[start - 1] == u'\n')
        return true;
    while (end < reply.size() && reply[end] == u' ')
        ++end;
    return end == reply.size() || QStringView(u"\r\n{`").contains(reply[end]);
}

QStringView withoutReasoning(QStringView reply)
{
    if (reply.size() > longestJsonReply)
        return reply;
    JsonParser parser(reply);
    qsizetype payload = 0;
    bool sawObject = false;
    bool lineIsBlank = true;
    for (qsizetype i = 0; i < reply.size();) {
        const QStringView opening = reasoningTagName(reply.sliced(i), u"<");
        const QStringView closing = reasoningTagName(reply.sliced(i), u"</");
        if (!opening.isEmpty() && lineIsBlank) {
            if (sawObject)
                break;
            const QString tag = "</" + opening.toString();
            const qsizetype end = reply.indexOf(tag, i, Qt::CaseInsensitive);
            if (end < 0)
                return {};
            payload = i = end + tag.size();
        } else if (!closing.isEmpty() && tagStandsApart(reply, i, i + 2 + closing.size())) {
            payload = i = i + 2 + closing.size();
            sawObject = false;
            lineIsBlank = true;
        } else if (parser.startsObject(i)) {
            parser.parseObjectAt(i);
            i = parser.position();
            sawObject = true;
        } else {
            lineIsBlank = reply[i] == u'\n' || (lineIsBlank && reply[i].isSpace());
            ++i;
        }
    }
    return reply.sliced(payload).trimmed();
}

QString leadingReasoning(QStringView reply)
{
    static const QRegularExpression tag("</?(think|thinking|thought|reasoning)>",
                                        QRegularExpression::CaseInsensitiveOption);
    const QStringView rest = withoutReasoning(reply);
    return (rest.isEmpty() ? reply : reply.first(rest.data() - reply.data()))
        .toString()
        .remove(tag)
        .trimmed();
}

static QString jsonAround(QStringView text, qsizetype position)
{
    constexpr qsizetype reach = 30;
    return text.mid(std::max<qsizetype>(0, position - reach), 2 * reach).toString();
}

static QString brokenJsonMessage(QStringView text, qsizetype position)
{
    return QString("Your JSON is broken near: %1\nInside a string, write each double quote as \\\" and each "
                   "backslash as \\\\. Send the whole object again.")
        .arg(jsonAround(text, position));
}

static QString jsonFaultMessage(const JsonParser &parser, QStringView text)
{
    switch (parser.fault()) {
    case JsonParser::Fault::Unclosed:
    case JsonParser::Fault::CutOff:
        return "Your JSON ends before it is complete. Send the whole object again, with every string, list "
               "and brace closed.";
    case JsonParser::Fault::RepeatedKey:
        return QString("Your JSON gives one key two different values, near: %1\nGive each key once.")
            .arg(jsonAround(text, parser.position()));
    case JsonParser::Fault::TooDeep:
        return QString("Your JSON is nested more than %1 deep. Send a flatter object.")
            .arg(JsonParser::deepestNesting);
    default:
        return brokenJsonMessage(text, parser.position());
    }
}

Result<FoundJson> findJson(QStringView text, Finish finish)
{
    if (text.size() > longestJsonReply)
        return failure(
            QString("Your reply is over %1 characters. Send a shorter one.").arg(longestJsonReply));
    JsonParser parser(text);
    FoundJson found;
    bool afterQuote = false;
    for (qsizetype i = 0; i < text.size();) {
        if (parser.startsObject(i)) {
            found.objects.append(parser.parseObjectAt(i));
            if (parser.fault() == JsonParser::Fault::Unclosed && finish == Finish::Stop)
                break;
            if (parser.fault() != JsonParser::Fault::None)
                return failure(jsonFaultMessage(parser, text));
            i = parser.position();
            afterQuote = false;
            continue;
        }
        const QChar character = text[i++];
        // The real end of a string, left over after an unescaped quote and braces closed the object early.
        if (character == u'}' && afterQuote && !found.objects.isEmpty())
            return failure(brokenJsonMessage(text, i));
        if (!character.isSpace() && character != u',' && character != u']')
            afterQuote = character == u'"' || character == u'\'';
    }
    found.doubtfulStrings = parser.doubtfulStrings();
    return found;
}

QList<QJsonObject> findPartialJson(QStringView text)
{
    text = text.left(longestJsonReply);
    JsonParser parser(text);
    QList<QJsonObject> objects;
    for (qsizetype i = 0; i < text.size() && parser.fault() == JsonParser::Fault::None;) {
        if (parser.startsObject(i)) {
            objects.append(parser.parseObjectAt(i));
            i = parser.position();
        } else {
            ++i;
        }
    }
    return objects;
}

static bool holdsAnyString(const QJsonValue &value, const QSet<QString> &strings)
{
    const auto holds = [&strings](const QJsonValue &item) { return holdsAnyString(item, strings); };
    const QJsonObject object = value.toObject();
    const QJsonArray array = value.toArray();
    return (value.isString() && strings.contains(value.toString()))
           || std::any_of(object.begin(), object.end(), holds)
           || std::any_of(array.begin(), array.end(), holds);
}

Result<> FoundJson::checkBackslashes(const QJsonValue &value) const
{
    if (doubtfulStrings.isEmpty() || !holdsAnyString(value, doubtfulStrings))
        return {};
    return failure(
        "A string has single backslashes that read as escapes such as \\n, \\t or \\f, so its meaning is "
        "unclear. Write each literal backslash as \\\\, or use / in paths.");
}

} // namespace reins
