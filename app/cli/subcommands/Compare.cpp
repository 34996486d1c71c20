#include "archive/Archive.h"
#include "cli/StepOption.h"
#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "engine/gates/SecretGuard.h"
#include "util/OrderedJson.h"

#include <QRegularExpression>

namespace reins::cli {

static void addCompareArguments(QCommandLineParser &parser)
{
    parser.addOption(
        {"step", Tr::tr("Show the diffs of this step, and not of the first that differs."), "N"});
    addDataFolderArgument(parser);
}

static QJsonObject comparedRunJson(const Transcript &transcript)
{
    const RunSummary &run = transcript.summary;
    QJsonObject json{{"run", run.id},
                     {"title", run.title},
                     {"status", nameOf(run.status)},
                     {"steps", run.steps},
                     {"tokens", transcript.spent.tokens()},
                     {"ms", transcript.spent.milliseconds}};
    if (!transcript.spent.priceUnknown)
        json["cost"] = transcript.spent.cost;
    return json;
}

static QJsonValue stepNumberJson(const std::optional<TranscriptStep> &step)
{
    return step ? QJsonValue(step->number) : QJsonValue();
}

static void printComparisonJson(const Comparison &comparison, qsizetype shown, const StepDiffs &diffs,
                                const QString &finalFiles)
{
    for (qsizetype i = 0; i < comparison.pairs.size(); ++i) {
        const StepPair &pair = comparison.pairs.at(i);
        QJsonArray aspects;
        for (const Aspect aspect : pair.aspects)
            aspects.append(nameOf(aspect));
        OrderedJson json{{"type", "pair"},
                         {"a", stepNumberJson(pair.a)},
                         {"b", stepNumberJson(pair.b)},
                         {"same", !pair.differs()},
                         {"differs_in", aspects}};
        if (i == shown) {
            json["diffs"] = QJsonObject{{"prompt", diffs.prompt},
                                        {"reply", diffs.reply},
                                        {"commands", diffs.commands},
                                        {"files", diffs.files}};
        }
        Console::printJson(json);
    }
    const StepPair first = comparison.pairs.value(comparison.firstDifference());
    Console::printJson({{"type", "comparison"},
                        {"a", comparedRunJson(comparison.a)},
                        {"b", comparedRunJson(comparison.b)},
                        {"first_difference", stepNumberJson(first.a ? first.a : first.b)},
                        {"files_diff", finalFiles}});
}

static void printComparedRow(const QString &lead, const QString &a, const QString &b, const QString &note)
{
    constexpr int width = 34;
    const auto cell = [](const QString &text) {
        return (text.size() > width ? QString(text.left(width - 1) + "…") : text).leftJustified(width);
    };
    const QString row = QStringList{lead.leftJustified(9), cell(a), cell(b), note}.join("  ");
    Console::print(row.left(row.lastIndexOf(QRegularExpression("\\S")) + 1));
}

static void printComparedDiff(const QString &heading, const QString &diff)
{
    if (!diff.isEmpty())
        Console::print('\n' + heading + '\n' + diff.chopped(diff.endsWith('\n') ? 1 : 0));
}

static void printComparisonText(const Comparison &comparison, qsizetype shown, const StepDiffs &diffs,
                                const QString &finalFiles)
{
    printComparedRow({}, "A: " + comparison.a.summary.title.simplified(),
                     "B: " + comparison.b.summary.title.simplified(), {});
    for (const ComparedFigure &figure : comparison.figures())
        printComparedRow(figure.name, figure.a, figure.b, figure.change);
    Console::print({});
    const auto numberOf = [](const auto &step) {
        return step ? QString::number(step->number) : QString("-");
    };
    const auto headlineOf = [](const auto &step) { return step ? step->headline() : QString(); };
    const qsizetype first = comparison.firstDifference();
    for (qsizetype i = 0; i < comparison.pairs.size(); ++i) {
        const StepPair &pair = comparison.pairs.at(i);
        printComparedRow(
            QString("%1 %2 %3").arg(i == first ? '>' : ' ').arg(numberOf(pair.a), 3).arg(numberOf(pair.b), 3),
            headlineOf(pair.a), headlineOf(pair.b), pair.verdict());
    }
    Console::print('\n' + comparison.verdict());
    if (shown >= 0) {
        printComparedDiff(Tr::tr("Step %1, from A to B:").arg(comparison.pairs.at(shown).number()),
                          diffs.prompt + diffs.reply + diffs.commands + diffs.files);
    }
    printComparedDiff(Tr::tr("The files at the end, from A to B:"), finalFiles);
}

/// The position of the pair whose diffs are shown, or -1.
static Result<qsizetype> pairToShow(const QCommandLineParser &parser, const Comparison &comparison)
{
    if (!parser.isSet("step"))
        return comparison.firstDifference();
    const Result<int> step = stepOption(parser, "step");
    if (!step)
        return failure(step.error());
    const auto found = std::ranges::find(comparison.pairs, *step, &StepPair::number);
    if (found == comparison.pairs.end())
        return failure(Tr::tr("There is no step %1 to compare.").arg(*step));
    return found - comparison.pairs.begin();
}

static Task<ExitStatus> compareTwoRuns(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    const Result<RunSummary> a = co_await invocation.findRun(0);
    const Result<RunSummary> b = co_await invocation.findRun(1);
    if (!a || !b)
        co_return invocation.refuse(a ? b.error() : a.error());
    const Result<SharedComparison> comparison = co_await compareRuns(engine, a->id, b->id);
    if (!comparison)
        co_return invocation.refuse(comparison.error(), ExitStatus::Failed);
    const Result<qsizetype> shown = pairToShow(invocation.parser, **comparison);
    if (!shown)
        co_return invocation.refuse(shown.error());

    Result<StepDiffs> diffs;
    if (*shown >= 0)
        diffs = co_await diffsOfPair(engine, *comparison, *shown);
    const Result<StepDiffs> atEnd = co_await diffsAtEnd(engine, *comparison);
    if (!diffs || !atEnd)
        co_return invocation.refuse(diffs ? atEnd.error() : diffs.error(), ExitStatus::Failed);
    const Result<Redactor> secrets = co_await redactorOfRuns(engine, {a->id, b->id});
    if (!secrets)
        co_return invocation.refuse(secrets.error(), ExitStatus::Failed);
    diffs->files = secrets->text(diffs->files);
    const auto print = invocation.console.json() ? printComparisonJson : printComparisonText;
    print(**comparison, *shown, *diffs, secrets->text(atEnd->files));
    co_return ExitStatus::Finished;
}

Subcommand compareSubcommand()
{
    return {.name = "compare",
            .operands = {"RUN_A", "RUN_B"},
            .summary = Tr::tr("Set two runs side by side, and show where they first differ."),
            .addOptions = addCompareArguments,
            .run = compareTwoRuns};
}

} // namespace reins::cli
