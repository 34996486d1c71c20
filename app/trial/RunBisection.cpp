#include "trial/RunBisection.h"

#include "agent/FigureText.h"
#include "engine/Engine.h"
#include "engine/fork/ForkSource.h"
#include "journal/Journal.h"
#include "trial/Reports.h"
#include "trial/TrialFolder.h"
#include "util/Tr.h"
#include "workspace/Paths.h"

#include <QJsonArray>

namespace reins::trial {

RunOptions confined(RunOptions options)
{
    options.sandbox.enabled = true;
    options.sandbox.network = false;
    options.sandbox.hosts.clear();
    options.sandbox.folders.clear();
    options.mcpFile.clear();
    options.startsMcpServers = false;
    options.approval = {.mode = ApprovalMode::Workspace,
                        .deny = options.approval.deny,
                        .denyHosts = options.approval.denyHosts};
    return options;
}

/// A trial's run has the trial's check and budget, and none of its own.
static void takeFromTrialOf(const RunSummary &run, const QString &dataFolder, Trial &bisection)
{
    for (const TrialFolder &folder : TrialFolder::all(dataFolder)) {
        const Result<Trial> trial =
            isWithin(run.workspace, folder.path()) ? folder.trial() : failure(QString());
        if (!trial)
            continue;
        bisection.base.budget = trial->base.budget;
        bisection.base.unlimitedBudget = trial->base.unlimitedBudget;
        const Results results = folder.results().value_or(Results());
        for (const Attempt &attempt : results.attempts) {
            if (attempt.run != run.id)
                continue;
            const TrialTask &given = trial->task(attempt.task);
            bisection.tasks.first().check = given.check;
            bisection.tasks.first().checkFiles = given.checkFiles;
        }
    }
}

static Result<Trial> bisectionOf(Journal &journal, const RunSummary &run)
{
    if (run.status == RunStatus::Running)
        return failure(Tr::tr("The run is under way. Let it end, or stop it."));
    RunState record;
    for (const Event &event : journal.events(run.id, 0, {EventType::Message, EventType::Checkpoint}))
        record.apply(event);
    // A fork from before a message would not hear it.
    int first = run.strategy == recordedProgram ? 0 : record.stepsBeforeMessage;
    Result<ForkSource> source = ForkSource::read(journal, run.id, first);
    if (source && first > 0 && first < record.finishedSteps && source->messages.isEmpty())
        source = ForkSource::read(journal, run.id, ++first);
    if (!source)
        return failure(source.error());
    if (record.finishedSteps == 0 && std::ranges::count(journal.runs(), run.id, &RunSummary::parent) > 0)
        return failure(Tr::tr("This run has taken no step itself. Bisect one of its attempts."));
    if (record.finishedSteps - first < 2)
        return failure(Tr::tr("There is nothing to bisect, because the run has finished fewer than two steps "
                              "since it was last told anything."));

    const ForkPoint point = source->point();
    const QString name = run.title.simplified();
    Trial trial{.name = Tr::tr("Bisecting %1").arg(name),
                .tasks = {{.name = name,
                           .check = point.options.check,
                           .parent = run.id,
                           .forkStep = first,
                           .message = point.message,
                           .agentsCheck = point.options.check}},
                .variants = {{.name = Tr::tr("as it was")}},
                .base = confined(point.options),
                .bisect = BisectLimits{.firstStep = first, .lastStep = record.finishedSteps}};
    takeFromTrialOf(run, journal.folder(), trial);
    return trial;
}

QFuture<Result<Trial>> planBisection(Engine &engine, const QString &run)
{
    return engine.inBackground(
        [run](Journal &journal) { return bisectionOf(journal, journal.runs(run).value(0, {.id = run})); });
}

QString bisectionSizeText(const Trial &trial)
{
    const BisectLimits limits = trial.bisect.value_or(BisectLimits());
    const int steps = limits.lastStep - limits.firstStep;
    const RunOptions &base = trial.base;
    QString budget = Tr::tr("There is no budget.");
    if (base.budgetLimit() > 0)
        budget = (base.budget > 0 ? Tr::tr("They share a budget of %1.")
                                  : Tr::tr("They share a budget of %1, if the model has a price."))
                     .arg(dollarText(base.budgetLimit()));
    return Tr::tr("Up to %1 forks of %2 will run in the sandbox, each for at most %3 steps of its own. %4")
        .arg(QString::number(limits.tries > 0
                                 ? std::min<qint64>(limits.mostRuns, qint64{limits.tries} * steps)
                                 : limits.mostRuns),
             base.model, QString::number(base.maxSteps), budget);
}

QString bisectionVerdict(const Results &results)
{
    const Bisection bisection = results.bisection();
    const Score all = bisection.scoresAround(0).second;
    if (!results.complete())
        return Tr::tr("No answer yet. So far %1 of %2 forks have passed.").arg(all.passed).arg(all.runs);
    if (const std::optional<int> step = bisection.stepAtFault()) {
        const auto [before, after] = bisection.scoresAround(*step);
        return Tr::tr("Step %1 is at fault. Of the forks from before it, %2 of %3 passed, and of those that "
                      "kept it, %4 of %5.")
            .arg(*step)
            .arg(before.passed)
            .arg(before.runs)
            .arg(after.passed)
            .arg(after.runs);
    }
    if (all.runs == 0)
        return Tr::tr("No fork could be judged.");
    if (all.passed == 0)
        return Tr::tr("The run never passes: all %1 forks failed, so no one step is at fault. Make sure that "
                      "the check can pass, and then try another prompt or model.")
            .arg(all.runs);
    if (all.passed == all.runs)
        return Tr::tr("The run always passes: all %1 forks did. If it failed this check, that was a rare "
                      "slip or its very last step.")
            .arg(all.runs);
    return Tr::tr("No step is named, because any fall is within the noise. %1 of %2 forks passed.")
        .arg(all.passed)
        .arg(all.runs);
}

QString bisectionReport(const Results &results)
{
    QList<QStringList> rows{
        {Tr::tr("Fork after step"), Tr::tr("Passed"), Tr::tr("Rate"), Tr::tr("95% interval")}};
    const QMap<int, Score> scores = results.bisection().scores();
    for (const auto &[step, score] : scores.asKeyValueRange())
        rows.append(QStringList(QString::number(step)) + scoreCells(score));
    return markdownTable(rows) + "\n\n" + bisectionVerdict(results);
}

QJsonObject bisectionJson(const Results &results)
{
    const Bisection bisection = results.bisection();
    const std::optional<int> fault = results.complete() ? bisection.stepAtFault() : std::nullopt;
    QJsonArray points;
    for (const auto &[step, score] : bisection.scores().asKeyValueRange()) {
        const Interval interval = wilsonInterval(score);
        points.append(QJsonObject{{"step", step},
                                  {"runs", score.runs},
                                  {"passed", score.passed},
                                  {"low", interval.low},
                                  {"high", interval.high}});
    }
    return {{"type", "bisect"},
            {"complete", results.complete()},
            {"step", fault ? QJsonValue(*fault) : QJsonValue()},
            {"points", points},
            {"text", bisectionVerdict(results)}};
}

QList<Attempt> passesBefore(const Results &results, int step)
{
    QList<Attempt> passes = results.attempts;
    passes.removeIf([step](const Attempt &attempt) {
        return attempt.outcome != Outcome::Passed || attempt.forkStep >= step;
    });
    std::ranges::sort(passes, std::greater(), &Attempt::forkStep);
    return passes;
}

} // namespace reins::trial
