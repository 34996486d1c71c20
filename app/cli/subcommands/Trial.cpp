#include "agent/FigureText.h"
#include "cli/ModelChoice.h"
#include "cli/TrialArguments.h"
#include "cli/TrialRunning.h"
#include "trial/Check.h"
#include "trial/Reports.h"
#include "util/Json.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static ExitStatus reportTrial(const Invocation &invocation, const trial::Results &results,
                              const TrialOutputs &outputs)
{
    const QList<trial::Standing> standings = trial::standingsOf(results);
    const Result<> written = outputs.write(results);
    invocation.console.tell('\n' + trial::textReport(results));
    if (invocation.console.json()) {
        Console::printJson({{"type", "trial"},
                            {"name", results.name},
                            {"complete", results.complete()},
                            {"variants", toJsonArray(standings)}});
    }
    if (!written)
        return invocation.refuse(written.error(), ExitStatus::Failed);
    if (!results.complete())
        return ExitStatus::Paused;
    ExitStatus status = ExitStatus::Finished;
    for (const trial::Standing &standing : standings) {
        if (standing.score.runs > 0 && standing.score.rate() < outputs.minPass - 1e-9) {
            status = invocation.refuse(Tr::tr("%1 passed %2 of %3, which is below --min-pass.")
                                           .arg(standing.name, QString::number(standing.score.passed),
                                                QString::number(standing.score.runs)),
                                       ExitStatus::Failed);
        }
    }
    return status;
}

static ExitStatus proveChecks(const Invocation &invocation, const trial::Trial &trial)
{
    ExitStatus status = ExitStatus::Finished;
    for (const trial::TrialTask &task : trial.tasks) {
        const Result<> proved = trial::proveCheck(task, trial.base.sandbox, invocation.engine.dataFolder());
        const QString sound =
            task.solution.isEmpty()
                ? Tr::tr("The check fails when nothing is done. There is no solution to try.")
                : Tr::tr("The check fails when nothing is done, and passes the solution.");
        const QString text = proved ? sound : proved.error();
        if (invocation.console.json()) {
            Console::printJson({{"type", "task"},
                                {"name", task.name},
                                {"task", task.text},
                                {"ok", proved.has_value()},
                                {"text", text}});
        } else {
            Console::print(task.name + ": " + text);
        }
        if (!proved)
            status = ExitStatus::Failed;
    }
    return status;
}

static QString trialSize(const trial::Trial &trial)
{
    const trial::Results plan = trial.plan();
    const QString limit = trial.base.budget > 0 ? Tr::tr("Budget: %1.")
                                                : Tr::tr("Budget: %1, for the models that have a price.");
    const QString budget =
        trial.base.budgetLimit() > 0 ? limit.arg(dollarText(trial.base.budgetLimit())) : Tr::tr("No budget.");
    return Tr::tr("Runs: %1. Tasks: %2. Variants: %3. Repeats: %4. %5")
        .arg(QString::number(plan.attempts.size()), QString::number(plan.tasks.size()),
             plan.variants.join(", "), QString::number(trial.repeat), budget);
}

static Task<ExitStatus> makeRuns(const Invocation &invocation, trial::Trial trial, TrialOutputs outputs)
{
    co_return co_await runOrResume(invocation, trial, trialSize(trial), [&](const trial::Results &results) {
        return reportTrial(invocation, results, outputs);
    });
}

static Task<ExitStatus> runTrial(const Invocation &invocation)
{
    const QCommandLineParser &parser = invocation.parser;
    const Result<TrialOutputs> outputs = TrialOutputs::of(parser);
    if (!outputs)
        co_return invocation.refuse(outputs.error());
    if (parser.isSet("merge")) {
        const Result<trial::Results> merged = trial::mergeResults(parser.positionalArguments());
        co_return merged ? reportTrial(invocation, *merged, *outputs) : invocation.refuse(merged.error());
    }

    Result<trial::Trial> trial = trialOf(parser, invocation.engine.dataFolder());
    if (!trial)
        co_return invocation.refuse(trial.error());
    if (parser.isSet("dry-run")) {
        if (const Result<> programs = trial->checkPrograms(); !programs)
            co_return invocation.refuse(programs.error());
        invocation.console.tell(trialSize(*trial));
        co_return proveChecks(invocation, *trial);
    }
    if (std::ranges::any_of(trial->variants, &QString::isEmpty, &trial::Variant::model)) {
        if (const Result<> chosen = co_await ensureModel(invocation, trial->base); !chosen)
            co_return invocation.refuse(chosen.error(), ExitStatus::Failed);
    }
    if (const Result<> ready = trial->checkReady(invocation.engine.dataFolder()); !ready)
        co_return invocation.refuse(ready.error());
    if (!trial->base.sandbox.enabled)
        Console::complain(Tr::tr("With no sandbox, nothing keeps an agent from the checks."));
    co_return co_await makeRuns(invocation, *trial, *outputs);
}

Subcommand trialSubcommand()
{
    return {.name = "trial",
            .operands = {"FILE"},
            .listOption = "merge",
            .summary = Tr::tr("Run tasks against variants. FILE may be \"suite\", the built-in tasks."),
            .addOptions = addTrialArguments,
            .run = runTrial};
}

} // namespace reins::cli
