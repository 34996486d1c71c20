#include "strategies/code/Gathering.h"

#include "agent/Shorten.h"
#include "strategies/code/Execution.h"
#include "strategies/code/Roles.h"
#include "util/Json.h"

namespace reins::code {

/// Gives what the roles are told of the call.
static Task<QString> callAndSave(Effects &effects, Work &work, CommandCall call, QString file)
{
    constexpr int longestShown = 600;
    const CommandOutcome called = co_await effects.run(call);
    QString told = called.call.name + ' ' + QString::fromUtf8(toJsonText(called.call.args));
    if (called.kind == CommandOutcome::Kind::Rejected)
        work.addComment(called.result.output);
    if (called.kind != CommandOutcome::Kind::Ran)
        co_return QString(told + " was not allowed by the user.");

    if (called.result.ok) {
        const CommandOutcome saved = co_await runHearingFeedback(
            effects, work, "write_to_file", {{"filename", file}, {"text", called.result.output}});
        told +=
            saved.kind == CommandOutcome::Kind::Ran && saved.result.ok
                ? QString(" gave this, which is saved in full as " + saved.call.args["filename"].toString())
                : QString(" gave this, which is not saved");
    } else {
        told += " failed";
    }
    co_return QString(told + ":\n" + shortenToTokens(effects, called.result.output, longestShown));
}

Task<> gather(Effects &effects, Work &work)
{
    constexpr int mostCalls = 8;
    QList<CommandSpec> tools = effects.commands();
    tools.removeIf([](const CommandSpec &command) { return command.schema.isEmpty(); });
    for (int number = 1; !tools.isEmpty() && number <= mostCalls; ++number) {
        const react::Move move = co_await chooseTool(effects, work, tools);
        effects.note({Note::Kind::CodeChoice, QString(move.thought + '\n' + move.answer).trimmed()});
        if (!move.call)
            break;
        const QString file = QString("%1%2-%3.txt").arg(toolResultsFolder).arg(work.round).arg(number);
        const QString told = co_await callAndSave(effects, work, *move.call, file);
        work.addToGathered(told);
    }
}

} // namespace reins::code
