#include "archive/Archive.h"
#include "cli/RunSecrets.h"
#include "cli/RunWatcher.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "util/Tr.h"

#include <QCommandLineParser>
#include <QFileInfo>

namespace reins::cli {

static void addResumeArguments(QCommandLineParser &parser)
{
    parser.addOption({"message", Tr::tr("Tell the agent this first."), "TEXT"});
    addRunArguments(parser);
}

static Result<RunOptions> resumedOptions(const QCommandLineParser &parser, const Result<RunOptions> &own)
{
    Result<RunOptions> options = own ? applyRunArguments(parser, *own) : own;
    if (!options)
        return options;
    if (options->strategy != own->strategy)
        return failure(Tr::tr("A run keeps its strategy, which is %1.").arg(own->strategy));
    if (QFileInfo(options->workspace) != QFileInfo(own->workspace))
        return failure(Tr::tr("A run keeps its workspace, which is %1.").arg(own->workspace));
    if (parser.isSet("message") && parser.value("message").trimmed().isEmpty())
        return failure(Tr::tr("--message takes some text."));
    return options;
}

static Task<ExitStatus> resumeRun(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    const QCommandLineParser &parser = invocation.parser;
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return invocation.refuse(run.error());
    const RunOptions defaults = loadDefaults(engine.dataFolder());
    const Result<RunOptions> options =
        resumedOptions(parser, co_await optionsToResume(engine, run->id, defaults));
    if (!options)
        co_return invocation.refuse(options.error());

    const Secrets secrets = co_await secretsFor(invocation, *options);
    RunWatcher watcher(invocation, options->approval.mode);
    const bool hasMessage = parser.isSet("message");
    if (hasMessage) {
        if (const Result<> sent = co_await engine.sendMessage(run->id, parser.value("message")); !sent)
            co_return invocation.refuse(sent.error());
    }
    if (const Result<> resumed = co_await engine.resume(run->id, *options, secrets); !resumed) {
        co_return invocation.refuse(
            hasMessage ? Tr::tr("%1\nYour message is saved; do not give it again.").arg(resumed.error())
                       : resumed.error());
    }
    co_return co_await watcher.untilEnd(run->id);
}

Subcommand resumeSubcommand()
{
    return {.name = "resume",
            .operands = {"RUN"},
            .summary = Tr::tr("Carry on with a run, with its own options or those given."),
            .addOptions = addResumeArguments,
            .run = resumeRun};
}

} // namespace reins::cli
