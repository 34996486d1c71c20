#include "engine/rewind/Rewind.h"
#include "cli/FilePrinter.h"
#include "cli/StepOption.h"
#include "cli/Subcommand.h"
#include "cli/Terminal.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"

#include <QDir>

namespace reins::cli {

static void addRewindArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"step", Tr::tr("Go back to the end of this step; 0 is before the run."), "N"},
        {"undo-step", Tr::tr("Take back only what this step changed."), "N"},
        {"undo", Tr::tr("Take back the latest rewind.")},
        {"file", Tr::tr("Only this file or folder of the workspace. May repeat."), "PATH"},
        {"keep-my-edits", Tr::tr("Leave the files that you have edited or added since.")},
        {"dry-run", Tr::tr("Show the diffs, and change nothing.")},
        {{"y", "yes"}, Tr::tr("Take back your own edits too, without asking.")},
    });
    addDataFolderArgument(parser);
}

static Result<RewindTarget> rewindTargetOf(const QCommandLineParser &parser, const RunSummary &run)
{
    using Scope = RewindScope;
    if (std::ranges::count(std::array{parser.isSet("step"), parser.isSet("undo-step"), parser.isSet("undo")},
                           true)
        != 1)
        return failure(Tr::tr("Give one of --step N, --undo-step N and --undo."));
    if (parser.isSet("undo"))
        return RewindTarget{Scope::Rewind};
    const bool one = parser.isSet("undo-step");
    const Result<int> step = one ? stepOption(parser, "undo-step", 1) : stepOption(parser, "step");
    if (!step)
        return failure(step.error());
    if (one && *step > run.steps + 1)
        return failure(Tr::tr("The run has no step %1.").arg(*step));
    return RewindTarget{one ? Scope::Step : Scope::BackTo, *step};
}

static Result<QList<PathChange>> withinNamedPaths(QList<PathChange> changes, const QStringList &given,
                                                  const QString &workspace)
{
    QSet<QString> kept;
    for (const QString &name : given) {
        const QString path =
            QDir(workspace).relativeFilePath(QDir(workspace).absoluteFilePath(QDir::cleanPath(name)));
        bool found = false;
        for (const PathChange &change : std::as_const(changes)) {
            if (path == "." || change.path == path || change.path.startsWith(path + '/')) {
                kept.insert(change.path);
                found = true;
            }
        }
        if (!found)
            return failure(
                Tr::tr("This rewind would not change %1. Paths start at the workspace.").arg(name));
    }
    changes.removeIf(
        [&](const PathChange &change) { return !given.isEmpty() && !kept.contains(change.path); });
    return changes;
}

/// With nobody to ask, the user's own edit goes back only if they have said so, or have named the file.
static bool keepsOwnEdit(const PathChange &change, const QCommandLineParser &parser)
{
    const bool chosen = parser.isSet("yes") || parser.values("file").contains(change.path);
    return change.userEdited && (parser.isSet("keep-my-edits") || (!chosen && !inputIsTerminal()));
}

static bool isLeftAlone(const PathChange &change, const QCommandLineParser &parser)
{
    return change.isImpossible() || (change.isFinal() && !parser.values("file").contains(change.path))
           || keepsOwnEdit(change, parser);
}

static Task<> showRewindPreview(const Invocation &invocation, QString run, QList<PathChange> changes)
{
    const QCommandLineParser &parser = invocation.parser;
    if (changes.isEmpty())
        invocation.console.tell(Tr::tr("The files are as they were then, so there is nothing to restore."));
    Result<Redactor> secrets;
    if (parser.isSet("dry-run"))
        secrets = co_await redactorOfRuns(invocation.engine, {run});
    for (const PathChange &change : std::as_const(changes)) {
        std::optional<QString> diff;
        if (parser.isSet("dry-run"))
            diff = co_await diffTextOf(invocation.engine, run, change, secrets);
        const QString warning = isLeftAlone(change, parser)
                                    ? Tr::tr("left as it is; %1").arg(change.warning())
                                    : change.warning();
        printPathChange(invocation.console, change.kind(), change, warning, diff);
    }
}

static Task<bool> mayTakeBackEdits(const Invocation &invocation, QList<PathChange> chosen)
{
    const qsizetype edits = std::ranges::count(chosen, true, &PathChange::userEdited);
    if (edits == 0)
        co_return true;
    Console::complain(
        Tr::tr("Warning: this takes back your own edits (files: %1). --keep-my-edits leaves them.")
            .arg(edits));
    if (invocation.parser.isSet("yes") || !inputIsTerminal())
        co_return true;
    co_return co_await invocation.confirm(Tr::tr("Go on?"));
}

static void reportRewind(const Console &console, const QString &run, const RewindOutcome &outcome)
{
    for (const QString &problem : outcome.problems)
        Console::complain(problem);
    if (console.json()) {
        Console::printJson({{"type", "rewind"},
                            {"run", run},
                            {"restored", QJsonArray::fromStringList(outcome.restored)},
                            {"problems", QJsonArray::fromStringList(outcome.problems)}});
    }
    if (!outcome.restored.isEmpty()) {
        console.tell(
            Tr::tr("Files restored: %1. An agent that carries on is told; rewind --undo takes this back.")
                .arg(outcome.restored.size()));
    }
}

static Task<ExitStatus> rewindRun(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    const QCommandLineParser &parser = invocation.parser;
    const Result<RunSummary> run = co_await invocation.findRun();
    const Result<RewindTarget> target = run ? rewindTargetOf(parser, *run) : failure(run.error());
    if (!target)
        co_return invocation.refuse(target.error());
    if (run->status == RunStatus::Running && !parser.isSet("dry-run"))
        co_return invocation.refuse(
            Tr::tr("The run is under way. Pause or stop it where it is running, then rewind."));
    Result<QList<PathChange>> changes = co_await previewRewind(engine, run->id, *target);
    if (changes)
        changes = withinNamedPaths(*changes, parser.values("file"), run->workspace);
    if (!changes)
        co_return invocation.refuse(changes.error());
    co_await showRewindPreview(invocation, run->id, *changes);
    if (parser.isSet("dry-run"))
        co_return ExitStatus::Finished;

    QList<PathChange> chosen;
    bool whole = true;
    int keptEdits = 0;
    for (const PathChange &change : std::as_const(*changes)) {
        if (!isLeftAlone(change, parser))
            chosen.append(change);
        else if (keepsOwnEdit(change, parser))
            ++keptEdits;
        else
            whole = false;
    }
    if (keptEdits > 0 && !parser.isSet("keep-my-edits"))
        Console::complain(
            Tr::tr("Your own edits are left as they are (files: %1). --yes takes them back too.")
                .arg(keptEdits));
    if (!co_await mayTakeBackEdits(invocation, chosen))
        co_return invocation.refuse(Tr::tr("Nothing was rewound."), ExitStatus::Paused);
    const Result<RewindOutcome> outcome = co_await applyRewind(engine, run->id, *target, chosen);
    if (!outcome)
        co_return invocation.refuse(outcome.error(), ExitStatus::Failed);
    reportRewind(invocation.console, run->id, *outcome);
    co_return whole && outcome->problems.isEmpty() ? ExitStatus::Finished : ExitStatus::Failed;
}

Subcommand rewindSubcommand()
{
    return {.name = "rewind",
            .operands = {"RUN"},
            .summary = Tr::tr("Put a run's files back to the end of a --step."),
            .addOptions = addRewindArguments,
            .run = rewindRun};
}

} // namespace reins::cli
