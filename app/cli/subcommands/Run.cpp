#include "cli/ModelChoice.h"
#include "cli/RunSecrets.h"
#include "cli/RunWatcher.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "util/Tr.h"

namespace reins::cli {

static Task<ExitStatus> startRun(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    Result<RunOptions> options = applyRunArguments(invocation.parser, loadDefaults(engine.dataFolder()));
    if (!options)
        co_return invocation.refuse(options.error());
    if (options->task.isEmpty() && options->agent.goals.isEmpty())
        co_return invocation.refuse(Tr::tr("Say what to do, with --task TEXT or --agent FILE."));

    if (const Result<> chosen = co_await ensureModel(invocation, *options); !chosen)
        co_return invocation.refuse(chosen.error(), ExitStatus::Failed);
    const Secrets secrets = co_await secretsFor(invocation, *options);

    RunWatcher watcher(invocation, options->approval.mode);
    const Result<QString> run = co_await engine.start(*options, secrets);
    if (!run)
        co_return invocation.refuse(run.error());
    co_return co_await watcher.untilEnd(*run);
}

Subcommand runSubcommand()
{
    return {.name = "run",
            .summary = Tr::tr("Start an agent on a --task or an --agent file."),
            .addOptions = addRunArguments,
            .run = startRun};
}

} // namespace reins::cli
