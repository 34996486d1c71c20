#include "cli/FilePrinter.h"
#include "cli/StepOption.h"
#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "engine/rewind/Review.h"

namespace reins::cli {

static void addChangesArguments(QCommandLineParser &parser)
{
    parser.addOption({"step", Tr::tr("Only what this step changed."), "N"});
    addDataFolderArgument(parser);
}

static Task<ExitStatus> showAllChanges(const Invocation &invocation, QString run)
{
    const Result<QList<FileDiff>> diffs = co_await reviewChanges(invocation.engine, run, 0);
    const Result<Redactor> secrets = co_await redactorOfRuns(invocation.engine, {run});
    if (!diffs || !secrets)
        co_return invocation.refuse(diffs ? secrets.error() : diffs.error(), ExitStatus::Failed);
    if (diffs->isEmpty())
        invocation.console.tell(Tr::tr("The run has left no file changed."));
    for (const FileDiff &diff : *diffs)
        printPathChange(invocation.console, diff.kind, {.path = diff.path, .userEdited = diff.userEdited},
                        diff.userEdited ? Tr::tr("includes your own edit") : QString(),
                        secrets->text(diff.text));
    co_return ExitStatus::Finished;
}

static Task<ExitStatus> showChanges(const Invocation &invocation)
{
    const Result<RunSummary> run = co_await invocation.findRun();
    if (run && !invocation.parser.isSet("step"))
        co_return co_await showAllChanges(invocation, run->id);
    const Result<int> step = run ? stepOption(invocation.parser, "step", 1) : failure(run.error());
    if (!step)
        co_return invocation.refuse(step.error());
    if (*step > run->steps + 1)
        co_return invocation.refuse(Tr::tr("The run has no step %1.").arg(*step));
    const Result<QList<PathChange>> changes = co_await stepChanges(invocation.engine, run->id, *step);
    if (!changes)
        co_return invocation.refuse(changes.error(), ExitStatus::Failed);
    if (changes->isEmpty())
        invocation.console.tell(Tr::tr("Step %1 changed no file.").arg(*step));
    const Result<Redactor> secrets = co_await redactorOfRuns(invocation.engine, {run->id});
    for (const PathChange &change : *changes)
        printPathChange(invocation.console, change.kind(), change, {},
                        co_await diffTextOf(invocation.engine, run->id, change, secrets));
    co_return ExitStatus::Finished;
}

Subcommand changesSubcommand()
{
    return {.name = "changes",
            .operands = {"RUN"},
            .summary = Tr::tr("Show as a diff what a run, or one --step, did to the files."),
            .addOptions = addChangesArguments,
            .run = showChanges};
}

} // namespace reins::cli
