#include "cli/ProgramConsent.h"
#include "cli/TrialRunning.h"
#include "config/ArgumentReader.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "trial/RunBisection.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static void addBisectArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"max-runs", Tr::tr("The most forks in all. Default: 60."), "N"},
        {"tries", Tr::tr("The most forks from any one step. Default: no limit."), "N"},
        {{"j", "jobs"}, Tr::tr("How many forks run at once. Default: 1."), "N"},
        {"time-limit", Tr::tr("Stop a fork after this long, and count it as failed."), "SECONDS"},
        {"fresh", Tr::tr("Start again, even if the same bisection was left unfinished.")},
        {{"y", "yes"}, Tr::tr("Do not ask at a terminal.")},
    });
    addConsentArgument(parser);
    addRunArguments(parser);
}

static Result<trial::Trial> withBisectArguments(const QCommandLineParser &parser, trial::Trial trial)
{
    for (const QString &option :
         QStringList{"task", "strategy", "workspace", "attach", "hold-prompts", "attempts"}) {
        if (parser.isSet(option))
            return failure(
                Tr::tr("--%1 does not go with a bisection, whose forks carry the run on unwatched.")
                    .arg(option));
    }
    const Result<RunOptions> base = applyRunArguments(parser, trial.base);
    if (!base)
        return failure(base.error());
    if (trial::confined(*base) != *base)
        return failure(
            Tr::tr("The forks of a bisection work freely in the sandbox, and get no access beyond it."));
    trial.base = *base;
    if (parser.isSet("check"))
        trial.tasks.first().check = base->check.trimmed();
    if (trial.tasks.first().check.isEmpty())
        return failure(Tr::tr("Say with --check COMMAND how to tell that a fork has passed."));
    ArgumentReader reader(parser);
    reader.count("max-runs", trial.bisect->mostRuns, trial::BisectLimits::mostRunsAllowed);
    reader.count("tries", trial.bisect->tries, trial::BisectLimits::mostRunsAllowed);
    reader.count("jobs", trial.jobs, 64);
    reader.count("time-limit", trial.timeLimit, 1'000'000);
    if (!reader.error().isEmpty())
        return failure(reader.error());
    return trial;
}

static ExitStatus reportBisection(const Invocation &invocation, const QString &run,
                                  const trial::Results &results)
{
    invocation.console.tell(u'\n' + trial::bisectionReport(results));
    const std::optional<int> step = results.complete() ? results.bisection().stepAtFault() : std::nullopt;
    if (const QList<trial::Attempt> passes = trial::passesBefore(results, step.value_or(0));
        !passes.isEmpty())
        invocation.console.tell(Tr::tr("To see it beside a fork that passed: reins-cli compare %1 %2")
                                    .arg(run.left(8), passes.first().run.left(8)));
    if (invocation.console.json())
        Console::printJson(trial::bisectionJson(results));
    return results.complete() ? ExitStatus::Finished : ExitStatus::Paused;
}

static Task<ExitStatus> bisectRun(const Invocation &invocation)
{
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return invocation.refuse(run.error());
    if (const Result<> agreed = co_await obtainConsent(invocation, run->id); !agreed)
        co_return invocation.refuse(agreed.error());
    Result<trial::Trial> trial = co_await trial::planBisection(invocation.engine, run->id);
    if (trial)
        trial = withBisectArguments(invocation.parser, *trial);
    if (const Result<> ready =
            trial ? trial->checkReady(invocation.engine.dataFolder()) : failure(trial.error());
        !ready)
        co_return invocation.refuse(ready.error());
    invocation.console.tell(trial::bisectionSizeText(*trial));
    if (!co_await invocation.confirmAtTerminal(Tr::tr("Start?")))
        co_return invocation.refuse(Tr::tr("Nothing was run."), ExitStatus::Paused);
    co_return co_await runOrResume(invocation, *trial, {}, [&](const trial::Results &results) {
        return reportBisection(invocation, run->id, results);
    });
}

Subcommand bisectSubcommand()
{
    return {.name = "bisect",
            .operands = {"RUN"},
            .summary = Tr::tr("Find the step that made a run fail a --check, by running forks of it."),
            .addOptions = addBisectArguments,
            .run = bisectRun};
}

} // namespace reins::cli
