#include "strategies/tools/TextCalls.h"

#include "chat/LenientJson.h"
#include "strategies/StrictSchema.h"
#include "util/Json.h"
#include "util/JsonParser.h"

#include <QRegularExpression>

namespace reins::tools {

static const QRegularExpression &callTag()
{
    static const QRegularExpression tag(
        R"(<\|?(tool_calls?|tools|function_calls?|python_tag)\|?>|\[TOOL_CALLS\]|\[TOOL_REQUEST\])");
    return tag;
}

static QList<ToolCall> callsInObject(const QJsonObject &object, const Toolbox &toolbox, bool isTagged)
{
    QList<ToolCall> calls;
    for (const QJsonValue item : object["tool_calls"].toArray())
        calls += callsInObject(item.toObject(), toolbox, isTagged);
    if (object["function"].isObject())
        return callsInObject(object["function"].toObject(), toolbox, isTagged);
    const auto firstOf = [&object](std::initializer_list<QStringView> keys) {
        const auto *key =
            std::ranges::find_if(keys, [&object](QStringView one) { return object.contains(one); });
        return key == keys.end() ? QJsonValue(QJsonValue::Undefined) : object[*key];
    };
    const QString name = firstOf({u"name", u"tool", u"tool_name", u"function"}).toString();
    QJsonValue arguments = firstOf({u"arguments", u"parameters", u"args", u"input"});
    if (name.isEmpty()
        || !(isTagged || (toolbox.find(name) && (!arguments.isUndefined() || object.size() == 1))))
        return calls;
    if (arguments.isUndefined()) {
        QJsonObject beside = object;
        beside.remove("name");
        beside.remove("thought");
        arguments = beside;
    }
    return {{.name = name,
             .arguments =
                 arguments.isString() ? arguments.toString() : QString::fromUtf8(toJsonText(arguments))}};
}

/// Python's and XML's forms, and any JSON that names a tool in another way.
static bool hasCallInOtherForm(const QString &text, const Toolbox &toolbox)
{
    static const QRegularExpression named(
        R"(<function[= ](?:name=)?"?([\w.-]+)|<invoke name="([\w.-]+)|\[\s*([\w.-]+)\((?:\s*\w+\s*=|\s*["']|\)\s*\]))"
        R"re(|^[ \t]*(?:print\()?(?:default_api\.)?([\w.-]+)\(|"(?:name|action|tool|command)"\s*:\s*"([\w.-]+)")re",
        QRegularExpression::MultilineOption);
    static const QRegularExpression tagged(R"((^|\n)\s*(<tool_call>|\[TOOL_CALLS\])|</tool_call>\s*\z)");
    bool found = text.contains(tagged);
    for (QRegularExpressionMatchIterator matches = named.globalMatch(text); !found && matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        // Not by another name, since "bash" is a command in many a file.
        const QString name = match.captured(match.lastCapturedIndex());
        found = match.capturedLength(1) > 0 || (toolbox.find(name) && toolbox.spelling(name) == name);
    }
    return found;
}

/// Whether nothing but tags, fences and the brackets of a list is in the text.
static bool isOnlyWrapping(QString text)
{
    static const QRegularExpression wrapping(R"(```\w*|</\w+>|[\s\[\],;])");
    return text.remove(callTag()).remove(wrapping).isEmpty();
}

constexpr qsizetype longestWrapping = 60;

static bool endsInCallTag(QStringView text)
{
    static const QRegularExpression tag('(' + callTag().pattern() + R"()\s*(```\w*\s*)?(\[\s*)?\z)");
    return text.right(longestWrapping).toString().contains(tag);
}

static QString withoutOpeningAtEnd(const QString &text)
{
    static const QRegularExpression opening(R"((```\w*|<[\w|]+>|\[\w*\]?|\s)+\z)");
    return text.chopped(opening.match(text.right(longestWrapping)).capturedLength());
}

static Result<> checkCallIsWhole(QStringView json, const QJsonObject &object, Finish finish)
{
    const Result<FoundJson> found = findJson(json, finish);
    return found ? found->checkBackslashes(object) : failure(found.error());
}

Result<TextCalls> findTextCalls(const QString &text, Finish finish, const Toolbox &toolbox)
{
    static const QRegularExpression closing(R"(\G[\s\]]*(```)?(\s*</\w+>)?)");
    TextCalls found;
    JsonParser parser(text);
    qsizetype end = 0;
    bool isTagged = false;
    QString thought;
    for (qsizetype i = 0; i < text.size() && text.size() <= longestJsonReply; ++i) {
        if (!parser.startsObject(i))
            continue;
        const QStringView before = QStringView(text).sliced(end, i - end);
        // A model that goes on after its calls is making up their results.
        if (!found.calls.isEmpty() && !endsInCallTag(before) && !isOnlyWrapping(before.toString()))
            break;
        isTagged = isTagged || endsInCallTag(before);
        const QJsonObject object = parser.parseObjectAt(i);
        if (const QList<ToolCall> calls = callsInObject(object, toolbox, isTagged); !calls.isEmpty()) {
            const qsizetype stop =
                parser.fault() == JsonParser::Fault::None ? parser.position() : text.size();
            if (const Result<> whole =
                    checkCallIsWhole(QStringView(text).sliced(i, stop - i), object, finish);
                !whole)
                return failure(whole.error());
            if (found.calls.isEmpty())
                found.prose = withoutOpeningAtEnd(text.first(i));
            found.calls += calls;
            thought = object["thought"].toString(thought);
            end = closing.match(text, stop).capturedEnd();
        }
        i = std::max({i, parser.position() - 1, end - 1});
    }
    if (found.calls.isEmpty() && hasCallInOtherForm(text, toolbox))
        return failure("Your reply has a call in a form that cannot be read.");
    found.areCertain = (isTagged || found.prose.isEmpty()) && isOnlyWrapping(text.sliced(end));
    found.prose = (found.prose + '\n' + thought).trimmed();
    return found;
}

CommandSpec finishingCall()
{
    return {"task_complete", "End the work, with your answer to the user.", {{"answer"}}};
}

QByteArray textReplySchema(const QList<CommandSpec> &commands, bool smallModel)
{
    const OrderedJson call = callSchema(commands, "arguments", OptionalArguments::MayBeLeftOut,
                                        {{"thought", schemaOfThought(smallModel)}});
    return call.is_null() ? QByteArray() : compactJson(call);
}

std::optional<QString> answerIn(const ChatReply &reply)
{
    const QList<QJsonObject> objects =
        findJson(withoutReasoning(reply.text), reply.finish).value_or(FoundJson()).objects;
    if (objects.size() != 1 || objects.first()["name"] != finishingCall().name)
        return std::nullopt;
    const QJsonObject &call = objects.first();
    const QString answer = call["arguments"]["answer"].toString(call["arguments"]["reason"].toString());
    return answer.trimmed().isEmpty() ? call["thought"].toString() : answer;
}

QString callAsText(const QString &name, const QString &arguments)
{
    return QString(R"({"name": %1, "arguments": %2})").arg(QString::fromUtf8(toJsonText(name)), arguments);
}

QList<Message> withCallsAsText(const Effects &effects, const QList<Message> &history)
{
    QList<Message> messages;
    for (const Message &message : history) {
        if (std::ranges::all_of(message.sections(), &QString::isEmpty, &Section::callId)) {
            appendMerged(messages, message);
            continue;
        }
        QList<Section> sections = message.withoutProviderFields().sections();
        for (Section &section : sections) {
            if (section.isCall()) {
                section.text = callAsText(section.call()->tool, section.text);
                section.tokens = effects.countTokens(section.text);
                section.hiddenTokens = 0;
            }
            section.part = TextPart();
        }
        appendMerged(messages, Message(message.role() == role::tool ? role::user : message.role(), sections));
    }
    return messages;
}

} // namespace reins::tools
