#include "cli/RunSecrets.h"
#include "cli/RunWatcher.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "core/Tr.h"
#include "engine/Engine.h"
#include "llm/ModelTable.h"

namespace reins::cli {

// A Task<Result<QString>> cannot be awaited with libstdc++ 12, whose operator== for expected recurses.
static Task<Result<>> chooseModel(Engine &engine, Endpoint endpoint, QString &model)
{
    const Result<ModelTable> table = ModelTable::load(engine.dataFolder());
    if (!table)
        co_return failure(table.error());
    const Result<QStringList> models = co_await engine.listModels(endpoint);
    if (!models)
        co_return failure(models.error());
    if (models->isEmpty())
        co_return failure(Tr::tr("%1 lists no chat models.").arg(endpoint.baseUrl));
    model = table->suggest(*models);
    co_return Result<>();
}

static Task<ExitStatus> startRun(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    Result<RunOptions> options = applyRunArguments(invocation.parser, loadDefaults(engine.dataFolder()));
    if (!options)
        co_return invocation.refuse(options.error());
    if (options->task.isEmpty() && options->agent.goals.isEmpty())
        co_return invocation.refuse(Tr::tr("Say what to do, with --task TEXT or --agent FILE."));

    const Secrets secrets = co_await secretsFor(invocation, *options);
    if (options->model.isEmpty() && options->localModel.isEmpty()) {
        const Result<> chosen =
            co_await chooseModel(engine, options->endpoint(secrets.modelKey), options->model);
        if (!chosen) {
            co_return invocation.refuse(
                Tr::tr("No --model was given, and none could be chosen. %1").arg(chosen.error()),
                ExitStatus::Failed);
        }
        invocation.console.tell(
            Tr::tr("Using the server's model %1. Choose another with --model.").arg(options->model));
    }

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
