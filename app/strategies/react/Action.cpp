#include "strategies/react/Action.h"

#include "agent/Arguments.h"
#include "chat/LenientJson.h"
#include "strategies/react/Labels.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace reins::react {

const ArgumentSpec *plainArgument(const CommandSpec &tool)
{
    if (std::ranges::none_of(tool.arguments, &ArgumentSpec::required) && !tool.arguments.isEmpty()
        && tool.arguments.first().type == ArgumentSpec::Type::Path)
        return &tool.arguments.first();
    if (tool.arguments.size() == 1)
        return &tool.arguments.first();
    if (std::ranges::count(tool.arguments, true, &ArgumentSpec::required) != 1)
        return nullptr;
    return &*std::ranges::find(tool.arguments, true, &ArgumentSpec::required);
}

QString listToolNames(const QList<CommandSpec> &tools)
{
    QStringList names;
    for (const CommandSpec &tool : tools)
        names.append(tool.name);
    return names.join(", ");
}

bool namesNoTool(const QString &action)
{
    static const QRegularExpression nothing(R"(^\W*+(?:$|(?:none|null|nothing|n/?a|no)\b))",
                                            QRegularExpression::CaseInsensitiveOption);
    return action.section('\n', 0, 0).contains(nothing);
}

/// In `"a" OR "b"`, the first quote is closed before the end, so nothing wraps the whole.
static bool isWrappedIn(QStringView text, QChar open, QChar close)
{
    if (text.size() < 2 || text.first() != open || text.last() != close)
        return false;
    const QStringView inside = text.sliced(1, text.size() - 2);
    const qsizetype next = inside.indexOf(close);
    if (next < 0)
        return true;
    const bool opensAnother = next == 0 || inside[next - 1].isSpace();
    const bool isApostrophe = close == u'\'' && next + 1 < inside.size() && inside[next + 1].isLetter();
    return opensAnother || isApostrophe;
}

static QString withoutWrappingQuotes(const QString &input)
{
    if (input.startsWith('"') && input.contains("\\\"")) {
        const QJsonDocument escaped = QJsonDocument::fromJson('[' + input.toUtf8() + ']');
        if (escaped[0].isString() && escaped[1].isUndefined())
            return escaped[0].toString();
    }
    for (const QStringView pair : {u"\"\"", u"''", u"``", u"“”"}) {
        if (isWrappedIn(input, pair.first(), pair.last()))
            return input.sliced(1, input.size() - 2);
    }
    return input;
}

/// What is inside the fenced block that an input begins with.
static Result<QString> insideFence(const QString &input, QStringView fence)
{
    QString inside = input.section('\n', 1);
    if (inside.endsWith(fence))
        inside.chop(fence.size());
    if (inside.contains('\n' + fence.toString() + '\n') && inside.count(fence.toString()) % 2 == 1)
        return failure("Text follows the fenced block of your Action Input. Give the input alone.");
    return inside.trimmed();
}

static Result<QJsonObject> jsonArguments(const CommandSpec &tool, const QString &input)
{
    const Result<FoundJson> found = findJson(input, Finish::Stop);
    if (!found)
        return failure(found.error());
    if (found->objects.size() != 1) {
        QStringList keys;
        for (const ArgumentSpec &argument : tool.arguments)
            keys.append(argument.name);
        return failure(QString("The Action Input must be one JSON object. %1 takes %2.")
                           .arg(tool.name, keys.join(", ")));
    }
    if (const Result<> clear = found->checkBackslashes(found->objects.first()); !clear)
        return failure(clear.error());
    return checkArguments(tool, found->objects.first());
}

static Result<QJsonObject> argumentsFor(const CommandSpec &tool, QString input)
{
    static const QRegularExpression blank(R"(^(?:none|null|n/a|\(none\)|\{\}|"")?$)",
                                          QRegularExpression::CaseInsensitiveOption);
    if (tool.arguments.isEmpty() || input.contains(blank)) {
        const Result<QJsonObject> none = checkArguments(tool, {});
        return none ? none : failure("Your Action has no Action Input. " + none.error());
    }
    const QStringView fence = fenceOpenedBy(QStringView(input).left(input.indexOf('\n')));
    const bool fenced = !fence.isEmpty();
    if (fenced) {
        const Result<QString> inside = insideFence(input, fence);
        if (!inside)
            return failure(inside.error());
        input = *inside;
    } else if (input.size() > 6 && input.startsWith("```") && input.endsWith("```")) {
        input = input.sliced(3, input.size() - 6).trimmed();
    }

    const ArgumentSpec *plain = plainArgument(tool);
    if (plain == nullptr)
        return jsonArguments(tool, input);
    if (input.startsWith('{')) {
        const Result<QJsonObject> args = jsonArguments(tool, input);
        if (args || input.contains('"' + plain->name + "\":"))
            return args;
    }
    return checkArguments(tool, {{plain->name, fenced ? input : withoutWrappingQuotes(input)}});
}

/// The tools that the words of a text name.
static QList<const CommandSpec *> toolsNamedIn(const QString &text, const QList<CommandSpec> &tools)
{
    static const QRegularExpression between(R"([^\w\\-]+|\b_++|(?<!_)_++\b)");
    QList<const CommandSpec *> named;
    for (const QString &word : text.split(between, Qt::SkipEmptyParts)) {
        if (const CommandSpec *tool = findCommand(tools, word); tool != nullptr && !named.contains(tool))
            named.append(tool);
    }
    return named;
}

/// The input in `search("owls")`, `search[owls]` or `search(query="owls")`.
static QString inputInCall(const CommandSpec &tool, const QString &inBrackets)
{
    const ArgumentSpec *plain = plainArgument(tool);
    const bool named = plain != nullptr && inBrackets.section('=', 0, 0).trimmed() == plain->name;
    return (named ? inBrackets.section('=', 1) : inBrackets).trimmed();
}

Result<CommandCall> readAction(const QString &action, const QString &input, const QList<CommandSpec> &tools)
{
    static const QRegularExpression call(R"(^([^(\[]*\w)(?|\((.*)\)|\[(.*)\])[`*.]*$)");
    static const QRegularExpression oneName(R"(^\W*+([\w.-]*\w)\W*$)");
    const QString line = action.section('\n', 0, 0).trimmed();
    const QRegularExpressionMatch called = call.match(line);
    const QString naming = called.hasMatch() ? called.captured(1) : line;

    const QRegularExpressionMatch name = oneName.match(naming);
    const CommandSpec *exact = findCommand(tools, naming);
    if (exact == nullptr && name.hasMatch())
        exact = findCommand(tools, name.captured(1));
    const QList<const CommandSpec *> named = exact != nullptr ? QList{exact} : toolsNamedIn(naming, tools);
    if (named.size() == 1) {
        const CommandSpec &tool = *named.first();
        const Result<QJsonObject> args =
            argumentsFor(tool, input.isEmpty() ? inputInCall(tool, called.captured(2)) : input);
        if (!args)
            return failure(args.error());
        return CommandCall{tool.name, *args};
    }
    if (name.hasMatch())
        return CommandCall{name.captured(1), {{"input", input.isEmpty() ? called.captured(2) : input}}};
    return failure("The Action line must be the name of exactly one tool, with nothing else on it: "
                   + listToolNames(tools) + '.');
}

} // namespace reins::react
