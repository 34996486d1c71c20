#include "cli/FilePrinter.h"
#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"

#include <QJsonArray>

namespace reins::cli {

static void addApplyArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"dry-run", Tr::tr("Show the diffs, and change nothing.")},
        {{"y", "yes"}, Tr::tr("Do not ask first.")},
        {"conflicts",
         Tr::tr("Where you and the fork changed the same lines, keep: mine, fork, or mark for both."),
         "CHOICE"},
    });
    addDataFolderArgument(parser);
}

static Task<Result<RewindTarget>> targetToApply(const Invocation &invocation, RunSummary fork)
{
    const RewindTarget target{.scope = RewindScope::Fork,
                              .fork = fork.id,
                              .conflicts = enumNamed<Conflicts>(invocation.parser.value("conflicts"))};
    if (invocation.parser.isSet("conflicts") && !target.conflicts)
        co_return failure(Tr::tr("--conflicts takes mine, fork or mark."));
    if (fork.parent.isEmpty())
        co_return failure(Tr::tr("That run is not a fork."));
    const Result<RunSummary> parent = co_await invocation.engine.findRun(fork.parent);
    if (!parent)
        co_return failure(Tr::tr("The run that it was forked from has been deleted."));
    co_return Result<RewindTarget>(target);
}

static void reportApplied(const Console &console, const RunSummary &fork, const RewindOutcome &outcome)
{
    for (const QString &problem : outcome.problems)
        Console::complain(problem);
    if (console.json()) {
        Console::printJson({{"type", "apply"},
                            {"run", fork.parent},
                            {"fork", fork.id},
                            {"applied", QJsonArray::fromStringList(outcome.restored)},
                            {"problems", QJsonArray::fromStringList(outcome.problems)}});
    }
    console.tell(outcome.restored.isEmpty()
                     ? Tr::tr("There is nothing to apply.")
                     : Tr::tr("Files applied: %1. “reins-cli rewind %2 --undo” takes this back.")
                           .arg(outcome.restored.size())
                           .arg(fork.parent));
}

static Task<ExitStatus> applyFork(const Invocation &invocation)
{
    const Result<RunSummary> fork = co_await invocation.findRun();
    if (!fork)
        co_return invocation.refuse(fork.error());
    const Result<RewindTarget> target = co_await targetToApply(invocation, *fork);
    if (!target)
        co_return invocation.refuse(target.error());
    Result<QList<PathChange>> changes = co_await previewRewind(invocation.engine, fork->parent, *target);
    if (!changes)
        co_return invocation.refuse(changes.error());
    const bool isDry = invocation.parser.isSet("dry-run");
    Result<Redactor> secrets;
    if (isDry)
        secrets = co_await redactorOfRuns(invocation.engine, {fork->parent, fork->id});
    for (const PathChange &change : std::as_const(*changes)) {
        std::optional<QString> diff;
        if (isDry)
            diff = co_await diffTextOf(invocation.engine, fork->parent, change, secrets);
        printPathChange(invocation.console, change.kind(), change, change.warning(), diff);
    }
    if (isDry)
        co_return ExitStatus::Finished;
    if (!target->conflicts && std::ranges::any_of(*changes, &PathChange::conflicts))
        co_return invocation.refuse(
            Tr::tr(
                "Nothing was written, because of the conflicts. Choose with --conflicts mine, fork or mark."),
            ExitStatus::Failed);
    const bool isWhole = changes->removeIf(std::not_fn(&PathChange::isSafe)) == 0;
    if (!changes->isEmpty()) {
        const bool agreed = co_await invocation.confirmAtTerminal(Tr::tr("Apply these changes?"));
        if (!agreed)
            co_return invocation.refuse(Tr::tr("Nothing was written."), ExitStatus::Paused);
    }
    const Result<RewindOutcome> outcome =
        co_await applyRewind(invocation.engine, fork->parent, *target, *changes);
    if (!outcome)
        co_return invocation.refuse(outcome.error(), ExitStatus::Failed);
    reportApplied(invocation.console, *fork, *outcome);
    co_return isWhole && outcome->problems.isEmpty() ? ExitStatus::Finished : ExitStatus::Failed;
}

Subcommand applySubcommand()
{
    return {.name = "apply",
            .operands = {"FORK"},
            .summary = Tr::tr("Bring a fork's files to its parent's workspace, and keep your own edits."),
            .addOptions = addApplyArguments,
            .run = applyFork};
}

} // namespace reins::cli
