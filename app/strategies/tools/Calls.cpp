#include "strategies/tools/Calls.h"

#include "chat/LenientJson.h"
#include "strategies/tools/TextCalls.h"
#include "util/AwaitAll.h"
#include "util/Json.h"

#include <QJsonDocument>

namespace reins::tools {

constexpr qsizetype mostCallsAtOnce = 8;

static bool isIndependent(const CommandSpec &command)
{
    return (command.commandClass == CommandClass::Read || command.commandClass == CommandClass::Network)
           && !command.changesWorkspace && !command.traits.changesStore;
}

static Result<QJsonObject> readCallArguments(const QString &text, Finish finish)
{
    // Finish::Length forgives no missing brace: more arguments may have been meant to follow.
    const Result<FoundJson> found = findJson(text, Finish::Length);
    if (found && found->objects.size() == 1) {
        if (const Result<> clear = found->checkBackslashes(found->objects.first()); !clear)
            return failure(clear.error());
        return found->objects.first();
    }
    if (finish == Finish::Length) {
        return failure(
            "Your reply was cut off at the length limit. Make fewer calls at once, and write a long "
            "file in parts: write_to_file for the first, then append_to_file.");
    }
    if (QStringList{"", "{}", "null"}.contains(text.trimmed()))
        return QJsonObject();
    return failure("The arguments are not one valid JSON object.");
}

/// Qt's parser lets raw line breaks and unknown escapes pass, which those of servers do not.
static bool isStrictJsonFor(const QString &text, const QJsonObject &args)
{
    const QJsonDocument parsed = QJsonDocument::fromJson(text.toUtf8());
    return parsed.isObject() && parsed.object() == args
           && std::ranges::none_of(text, [](QChar character) { return character < u' '; });
}

static Call readToolCall(const ToolCall &written, Finish finish, const Toolbox &toolbox)
{
    const CommandSpec *command = toolbox.find(written.name);
    const Result<QJsonObject> args = readCallArguments(written.arguments, finish);
    Call call{.written = written,
              .command = {command ? command->name : written.name, args.value_or(QJsonObject())},
              .independent = command && isIndependent(*command)};
    if (!args) {
        constexpr qsizetype quoted = 300;
        const QString &sent = written.arguments;
        call.fault = args.error() + " You sent: " + (sent.size() > quoted ? sent.left(quoted) + "..." : sent);
    }
    call.written.name = toolbox.spelling(written.name);
    // Servers parse the arguments in the history, and would refuse every later request.
    if (!isStrictJsonFor(written.arguments, call.command.args))
        call.written.arguments = QString::fromUtf8(toJsonText(call.command.args));
    return call;
}

/// A reply with no native call: its answer, or the calls in its text.
static Result<ToolTurn> readTextTurn(const QString &text, Finish finish, const Toolbox &toolbox,
                                     CallForm form)
{
    const Result<TextCalls> found = findTextCalls(text, finish, toolbox);
    if (finish == Finish::Length && (!found || found->calls.isEmpty())) {
        return failure(
            "Your reply was cut off at the length limit. Answer more briefly, or write long text to a "
            "file in parts.");
    }
    if (text.isEmpty())
        return failure("Your reply has neither a tool call nor an answer.");
    const QString how = form == CallForm::Native
                            ? QString(" Make a call through the tool-calling interface.")
                            : " Write a call as " + callAsText("NAME", R"({"ARGUMENT": "VALUE"})");
    if (!found)
        return failure(found.error() + how);
    if (found->calls.isEmpty())
        return ToolTurn{.text = text, .written = text};
    if (!found->areCertain)
        return failure("Your call stands among other text." + how
                       + " If it was only an example, answer without it.");
    ToolTurn turn{.text = found->prose, .written = text};
    for (const ToolCall &call : found->calls)
        turn.calls.append(readToolCall(call, Finish::Stop, toolbox));
    return turn;
}

Result<ToolTurn> readToolTurn(const ChatReply &reply, const Toolbox &toolbox, int step, CallForm form)
{
    if (reply.finish == Finish::Filtered)
        return failure("The server's content filter stopped your reply. Take another approach.");
    ToolTurn turn{.text = withoutReasoning(reply.text).trimmed().toString()};
    if (const std::optional<QString> answer = form == CallForm::Text ? answerIn(reply) : std::nullopt)
        return ToolTurn{.text = *answer, .written = turn.text};
    if (reply.calls.isEmpty())
        return readTextTurn(turn.text, reply.finish, toolbox, form);

    QSet<QString> ids;
    for (const ToolCall &written : reply.calls) {
        Call call = readToolCall(written, reply.finish, toolbox);
        // Mistral's template takes only ids of nine letters and digits.
        if (written.id.isEmpty() || ids.contains(written.id))
            call.written.id = 'c' + QString::number(step, 36).rightJustified(5, '0')
                              + QString::number(turn.calls.size(), 36).rightJustified(3, '0');
        ids.insert(call.written.id);
        turn.calls.append(call);
    }
    return turn;
}

static Task<std::optional<CommandOutcome>> runUnlessFaulty(Effects &effects, Call call)
{
    std::optional<CommandOutcome> outcome;
    if (call.fault.isEmpty())
        outcome = co_await effects.run(call.command);
    co_return outcome;
}

Task<QList<std::optional<CommandOutcome>>> runCalls(Effects &effects, QList<Call> calls)
{
    const auto sentBack = [](const std::optional<CommandOutcome> &outcome) {
        return outcome && outcome->kind == CommandOutcome::Kind::ReviewRequested;
    };
    // Calls start in the order of the reply whichever ends first, so each has the same key on a resume.
    QList<std::optional<CommandOutcome>> outcomes;
    while (outcomes.size() < calls.size() && std::ranges::none_of(outcomes, sentBack)) {
        const qsizetype first = outcomes.size();
        const qsizetype limit =
            std::min(calls.size(), first + (calls.at(first).independent ? mostCallsAtOnce : 1));
        std::vector<Task<std::optional<CommandOutcome>>> running;
        for (qsizetype i = first; i < limit && (i == first || calls.at(i).independent); ++i)
            running.push_back(runUnlessFaulty(effects, calls.at(i)));
        outcomes += co_await awaitAll(std::move(running));
    }
    outcomes.resize(calls.size());
    co_return outcomes;
}

} // namespace reins::tools
