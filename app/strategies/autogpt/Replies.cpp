#include "strategies/autogpt/Replies.h"

#include "agent/Arguments.h"
#include "chat/LenientJson.h"

#include <QJsonArray>

#include <algorithm>

namespace reins::autogpt {

static constexpr std::array<QStringView, 3> argumentKeys{u"args", u"arguments", u"parameters"};

static bool hasArgumentKey(const QJsonObject &object)
{
    return std::ranges::any_of(argumentKeys, [&object](QStringView key) { return object.contains(key); });
}

/// Every command that an object proposes, wherever the model put it, as an object with `name`.
static QList<QJsonObject> writtenCommands(const QJsonObject &object, const QList<CommandSpec> &commands)
{
    QList<QJsonObject> written;
    const auto add = [&](QJsonObject command) {
        if (command.size() == 1) {
            for (const QStringView key : argumentKeys)
                command.insert(key, object[key]);
        }
        written.append(command);
    };
    for (const QJsonValue &place : {object["command"], object["commands"], object["thoughts"]["command"]}) {
        if (place.isObject())
            add(place.toObject());
        for (const QJsonValue item : place.toArray())
            add(item.toObject());
    }
    const QJsonValue name = object.contains("command") ? object["command"] : object["name"];
    const bool namesCommand = object.contains("command") && findCommand(commands, name.toString()) != nullptr;
    if (name.isString() && (hasArgumentKey(object) || namesCommand))
        add({{"name", name}});

    written.removeIf([](const QJsonObject &command) {
        static const QStringList blanks{"", "none", "null", "n/a", "command name", "command_name"};
        const QString spelling = command["name"].toString().trimmed().toLower();
        return blanks.contains(spelling) || spelling.startsWith('<');
    });
    return written;
}

static Result<QJsonObject> decodeArguments(const QJsonValue &args)
{
    if (args.isObject())
        return args.toObject();
    const QString text = args.toString().trimmed();
    if (text.startsWith('{') && text.endsWith('}')) {
        const Result<FoundJson> found = findJson(text, Finish::Length);
        if (found && found->objects.size() == 1 && found->checkBackslashes(found->objects.first()))
            return found->objects.first();
    }
    return failure("\"args\" must be a JSON object that maps each argument's name to its value.");
}

/// The arguments under `args`, together with any that were written beside it.
static Result<QJsonObject> writtenArguments(QJsonObject command)
{
    command.remove("name");
    QJsonValue given = QJsonValue::Null;
    for (const QStringView key : argumentKeys) {
        const QJsonValue value = command.take(key);
        if (value.isUndefined() || value.isNull())
            continue;
        if (!given.isNull() && given != value)
            return failure("The command has two sets of arguments. Give one, as \"args\".");
        given = value;
    }
    if (given.isNull())
        return command;
    Result<QJsonObject> args = decodeArguments(given);
    // Thoughts land here when the brace that closes the command is misplaced.
    command.remove("thoughts");
    if (args && !command.isEmpty())
        return failure("\"command\" takes only \"name\" and \"args\". Put every argument inside \"args\".");
    return args;
}

static Result<CommandCall> readCall(const QJsonObject &written, const QList<CommandSpec> &commands)
{
    const QString name = written["name"].toString();
    const CommandSpec *spec = findCommand(commands, name);
    Result<QJsonObject> args = writtenArguments(written);
    if (spec == nullptr)
        return CommandCall{name, args.value_or(QJsonObject())};
    if (args)
        args = checkArguments(*spec, *args);
    if (!args)
        return failure(args.error());
    return CommandCall{spec->name, *args};
}

static Result<CommandCall> readOnlyCall(const FoundJson &found, const QList<CommandSpec> &commands)
{
    std::optional<CommandCall> only;
    for (const QJsonObject &object : found.objects) {
        for (const QJsonObject &written : writtenCommands(object, commands)) {
            if (const Result<> clear = found.checkBackslashes(written); !clear)
                return failure(clear.error());
            Result<CommandCall> call = readCall(written, commands);
            if (!call)
                return call;
            if (only && *only != *call)
                return failure("Your reply has more than one command. Choose one, and send only that.");
            only = *call;
        }
    }
    if (only)
        return *only;
    return failure(QString("Your reply has no %1. Reply with one JSON object that has \"thoughts\", and a "
                           "\"command\" with the \"name\" and \"args\" of a command from the list. When the "
                           "work is done, use task_complete.")
                       .arg(found.objects.isEmpty() ? QString("JSON object") : QString("command")));
}

Result<Proposal> readProposal(const ChatReply &reply, const QList<CommandSpec> &commands)
{
    if (reply.finish == Finish::Filtered)
        return failure("The server's content filter stopped your reply. Take another approach.");
    const QStringView payload = withoutReasoning(reply.text);
    const Result<FoundJson> found = findJson(payload, reply.finish);
    const Result<CommandCall> call = found ? readOnlyCall(*found, commands) : failure(found.error());
    if (!call && reply.finish == Finish::Length) {
        return failure(
            "Your reply was cut off at the length limit. Keep your thoughts short, and write a long "
            "file in parts: write_to_file for the first, then append_to_file.");
    }
    if (!call)
        return failure(call.error());

    const auto thinking = std::ranges::find_if(
        found->objects, [](const QJsonObject &object) { return object.contains("thoughts"); });
    return Proposal{
        Thoughts::fromReplyObject(thinking == found->objects.end() ? found->objects.first() : *thinking),
        *call, payload.toString()};
}

} // namespace reins::autogpt
