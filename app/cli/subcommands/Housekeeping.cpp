#include "archive/Archive.h"
#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "trial/TrialFolder.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>
#include <QLocale>

namespace reins::cli {

static void printTextMatch(const Console &console, const TextMatch &match, bool firstOfRun)
{
    if (console.json()) {
        OrderedJson json{{"run", match.run},
                         {"title", match.title},
                         {"step", match.step},
                         {"place", match.place},
                         {"text", match.excerpt}};
        Console::printJson(json);
        return;
    }
    if (firstOfRun)
        Console::print(match.run + "  " + match.title.simplified());
    const QString step = match.step > 0 ? Tr::tr("step %1").arg(match.step) : QString();
    Console::print("  " + step.leftJustified(10) + match.place.leftJustified(11) + match.excerpt);
}

static Task<ExitStatus> findTextInRuns(const Invocation &invocation)
{
    const QString text = invocation.parser.positionalArguments().first();
    if (text.trimmed().isEmpty())
        co_return invocation.refuse(Tr::tr("Give some text to find."));
    const RunTest isInTrial = trial::TrialRunFilter(invocation.engine.dataFolder());
    const Result<TextMatches> found = co_await findInRuns(invocation.engine, text, isInTrial);
    if (!found)
        co_return invocation.refuse(found.error(), ExitStatus::Failed);
    QString run;
    for (const TextMatch &match : found->matches)
        printTextMatch(invocation.console, match, std::exchange(run, match.run) != match.run);
    if (found->matches.isEmpty())
        invocation.console.tell(Tr::tr("No run has that text."));
    else if (found->more)
        invocation.console.tell(
            Tr::tr("These are the first %1. Search for a longer text to narrow them down.")
                .arg(TextMatches::most));
    co_return ExitStatus::Finished;
}

static Task<ExitStatus> renameOneRun(const Invocation &invocation)
{
    const QStringList operands = invocation.parser.positionalArguments();
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return invocation.refuse(run.error());
    const QString name = operands.at(1).simplified();
    if (const Result<> renamed = co_await invocation.engine.rename(run->id, name); !renamed)
        co_return invocation.refuse(renamed.error());
    if (invocation.console.json())
        Console::printJson({{"type", "renamed"}, {"run", run->id}, {"title", name}});
    else
        Console::print(Tr::tr("“%1” is now “%2”.").arg(run->title, name));
    co_return ExitStatus::Finished;
}

static void addDeleteArguments(QCommandLineParser &parser)
{
    parser.addOption({{"y", "yes"}, Tr::tr("Do not ask at a terminal.")});
    addDataFolderArgument(parser);
}

static Task<ExitStatus> deleteOneRun(const Invocation &invocation)
{
    // A shorter one is more likely a slip, such as a run's place in the list.
    constexpr qsizetype shortestId = 4;
    if (invocation.parser.positionalArguments().first().size() < shortestId)
        co_return invocation.refuse(
            Tr::tr("To delete a run, give at least %1 characters of its id.").arg(shortestId));
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return invocation.refuse(run.error());
    if (!co_await invocation.confirmAtTerminal(
            Tr::tr("Delete “%1”, with its snapshots and notes? This cannot be undone.").arg(run->title)))
        co_return invocation.refuse(Tr::tr("Nothing was deleted."), ExitStatus::Paused);
    const Result<qint64> freed = co_await deleteRun(invocation.engine, run->id);
    if (!freed)
        co_return invocation.refuse(freed.error());
    if (invocation.console.json()) {
        Console::printJson({{"type", "deleted"}, {"run", run->id}, {"freed_bytes", *freed}});
    } else {
        Console::print(Tr::tr("Deleted “%1”, which freed %2. Its workspace, %3, is left as it is.")
                           .arg(run->title, QLocale().formattedDataSize(*freed), run->workspace));
    }
    co_return ExitStatus::Finished;
}

Subcommand findSubcommand()
{
    return {.name = "find",
            .operands = {"TEXT"},
            .summary = Tr::tr("List the steps of all runs that have this text."),
            .addOptions = addDataFolderArgument,
            .run = findTextInRuns};
}

Subcommand renameSubcommand()
{
    return {.name = "rename",
            .operands = {"RUN", "NAME"},
            .summary = Tr::tr("Give a run another name."),
            .addOptions = addDataFolderArgument,
            .run = renameOneRun};
}

Subcommand deleteSubcommand()
{
    return {.name = "delete",
            .operands = {"RUN"},
            .summary = Tr::tr("Delete a run and free its space. Its workspace and its forks stay."),
            .addOptions = addDeleteArguments,
            .run = deleteOneRun};
}

} // namespace reins::cli
