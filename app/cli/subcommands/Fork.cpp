#include "engine/fork/Fork.h"
#include "cli/ProgramConsent.h"
#include "cli/RunSecrets.h"
#include "cli/RunWatcher.h"
#include "cli/StepOption.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"
#include "util/UserFile.h"

namespace reins::cli {

static void addForkArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"step", Tr::tr("Fork from the end of this step; 0 is before the run."), "N"},
        {"message", Tr::tr("Tell the agent this first."), "TEXT"},
        {"edit-prompt", Tr::tr("Open the prompts of the fork's first step in $EDITOR.")},
        {"same-reply", Tr::tr("Use the parent's next reply again, and hold its commands.")},
        {"reply", Tr::tr("Use this file in place of the parent's next reply."), "FILE"},
        {"show-reply", Tr::tr("Only print the parent's next reply, to edit for --reply.")},
    });
    addConsentArgument(parser);
    addRunArguments(parser);
}

static Result<ForkRequest> forkRequestOf(const QCommandLineParser &parser, ForkRequest request)
{
    using Start = ForkRequest::Start;
    const Result<RunOptions> options = applyRunArguments(parser, request.options);
    if (!options)
        return failure(options.error());
    request.options = *options;
    request.message = parser.value("message");
    if (parser.isSet("message") && request.message.trimmed().isEmpty())
        return failure(Tr::tr("--message takes some text."));
    const QHash<QString, Start> starts{{"edit-prompt", Start::HoldPrompts},
                                       {"same-reply", Start::HoldCommands},
                                       {"reply", Start::GivenReply}};
    for (const auto &[name, start] : starts.asKeyValueRange()) {
        if (parser.isSet(name) && std::exchange(request.start, start) != Start::AsUsual)
            return failure(Tr::tr("Give only one of --edit-prompt, --same-reply and --reply."));
    }
    if (request.start == Start::GivenReply) {
        constexpr qint64 longestGivenReply = qint64{4} * 1024 * 1024;
        const Result<QString> reply = readSettingsFile(parser.value("reply"), longestGivenReply);
        if (!reply)
            return failure(Tr::tr("%1 cannot be used: %2").arg(parser.value("reply"), reply.error()));
        request.reply = *reply;
    }
    return request;
}

static ExitStatus showForkReply(const Invocation &invocation, const ForkPoint &point, int step)
{
    if (!point.reply)
        return invocation.refuse(Tr::tr("Step %1 of the run has no reply to replace.").arg(step + 1));
    if (invocation.console.json())
        Console::printJson({{"type", "reply"}, {"text", *point.reply}});
    else
        Console::print(*point.reply);
    return ExitStatus::Finished;
}

static Task<ExitStatus> forkRun(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    const QCommandLineParser &parser = invocation.parser;
    const Result<RunSummary> parent = co_await invocation.findRun();
    const Result<int> step = parent ? stepOption(parser, "step") : failure(parent.error());
    if (!step)
        co_return invocation.refuse(step.error());
    const Result<ForkPoint> point = co_await forkPoint(engine, parent->id, *step);
    if (!point)
        co_return invocation.refuse(point.error());
    if (parser.isSet("show-reply"))
        co_return showForkReply(invocation, *point, *step);
    const Result<ForkRequest> request =
        forkRequestOf(parser, {.parent = parent->id, .step = *step, .options = point->options});
    if (!request)
        co_return invocation.refuse(request.error());

    if (point->finished && request->message.trimmed().isEmpty()
        && request->options.goal() == point->options.goal()) {
        Console::complain(
            Tr::tr("The run had finished at step %1, so the fork is only a copy. To go on, give "
                   "a --message or an earlier --step.")
                .arg(*step));
    }
    if (const Result<> agreed = co_await obtainConsent(invocation, parent->id); !agreed)
        co_return invocation.refuse(agreed.error());
    const Secrets secrets = co_await secretsFor(invocation, request->options);
    RunWatcher watcher(invocation, request->options.approval.mode);
    const Result<QString> fork = co_await engine.startFork(*request, secrets);
    if (!fork)
        co_return invocation.refuse(fork.error());
    co_return co_await watcher.untilEnd(*fork);
}

Subcommand forkSubcommand()
{
    return {.name = "fork",
            .operands = {"RUN"},
            .summary = Tr::tr("Start a new run from the end of a --step, with the files of that moment."),
            .addOptions = addForkArguments,
            .run = forkRun};
}

} // namespace reins::cli
