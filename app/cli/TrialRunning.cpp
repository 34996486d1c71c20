#include "cli/TrialRunning.h"

#include "cli/RunSecrets.h"
#include "cli/StopSignals.h"
#include "cli/TrialProgress.h"
#include "engine/Engine.h"
#include "trial/TrialRunner.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static Result<trial::TrialFolder> folderFor(const Invocation &invocation, const trial::Trial &trial)
{
    const QString dataFolder = invocation.engine.dataFolder();
    const auto earlier =
        invocation.parser.isSet("fresh") ? std::nullopt : trial::TrialFolder::unfinished(dataFolder, trial);
    if (!earlier)
        return trial::TrialFolder::create(dataFolder, trial);
    invocation.console.tell(Tr::tr("Resuming the trial of %1. --fresh starts it again.")
                                .arg(earlier->created().toString("yyyy-MM-dd HH:mm")));
    const Result<> saved = earlier->save(trial);
    return saved ? Result<trial::TrialFolder>(*earlier) : failure(saved.error());
}

Task<ExitStatus> runOrResume(const Invocation &invocation, trial::Trial trial, QString opening,
                             std::function<ExitStatus(const trial::Results &)> report)
{
    QHash<QString, Secrets> byServer;
    QHash<QString, Secrets> secrets;
    for (const trial::Variant &variant : std::as_const(trial.variants)) {
        const RunOptions options = *trial.optionsFor(variant);
        if (!byServer.contains(options.baseUrl)) {
            const Secrets found = co_await secretsFor(invocation, options);
            byServer.insert(options.baseUrl, found);
        }
        secrets.insert(variant.name, byServer.value(options.baseUrl));
    }
    const Result<trial::TrialFolder> folder = folderFor(invocation, trial);
    if (!folder)
        co_return invocation.refuse(folder.error(), ExitStatus::Failed);

    trial::TrialRunner runner(invocation.engine, trial, *folder, secrets);
    const TrialProgress progress(runner, invocation.console);
    const StopSignals stopSignals([&runner] { runner.stop(); });
    Completion<bool> finished;
    QObject::connect(&runner, &trial::TrialRunner::finished, &runner,
                     [&finished] { finished.complete(true); });
    if (const Result<> started = runner.start(); !started)
        co_return invocation.refuse(started.error());
    if (!opening.isEmpty())
        invocation.console.tell(opening);
    co_await finished.future();

    const ExitStatus status = report(runner.results());
    if (!runner.problem().isEmpty())
        Console::complain(runner.problem());
    if (!runner.results().complete())
        invocation.console.tell(Tr::tr("To carry on, give the same command again, without any --fresh."));
    co_return status;
}

} // namespace reins::cli
