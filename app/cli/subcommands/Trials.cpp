#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "trial/TrialRemoval.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>
#include <QFileInfo>

namespace reins::cli {

static void addTrialsArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"delete", Tr::tr("Delete this trial with all its runs."), "ID"},
        {{"y", "yes"}, Tr::tr("Do not ask at a terminal.")},
        {"open", Tr::tr("Bring back the workspace of one of a trial's runs, and print its path."), "RUN"},
    });
    addDataFolderArgument(parser);
}

static QString idOfTrial(const trial::TrialFolder &folder)
{
    return QFileInfo(folder.path()).fileName();
}

static Task<ExitStatus> deleteOneTrial(const Invocation &invocation, QList<trial::TrialFolder> trials)
{
    const QString id = invocation.parser.value("delete");
    const auto found = std::ranges::find(trials, id, idOfTrial);
    if (found == trials.end())
        co_return invocation.refuse(
            Tr::tr("There is no trial “%1”. Give its whole id, as reins-cli trials lists it.").arg(id));
    const QString name = found->name();
    if (!co_await invocation.confirmAtTerminal(
            Tr::tr("Delete “%1” with all its runs? This cannot be undone.").arg(name)))
        co_return invocation.refuse(Tr::tr("Nothing was deleted."), ExitStatus::Paused);
    if (const Result<> deleted = co_await deleteTrial(invocation.engine, *found); !deleted)
        co_return invocation.refuse(deleted.error(), ExitStatus::Failed);
    if (invocation.console.json())
        Console::printJson({{"type", "deleted"}, {"trial", id}});
    else
        Console::print(Tr::tr("Deleted “%1”.").arg(name));
    co_return ExitStatus::Finished;
}

static Task<ExitStatus> openTrialRun(const Invocation &invocation)
{
    const Result<RunSummary> run = co_await invocation.engine.findRun(invocation.parser.value("open"));
    if (!run)
        co_return invocation.refuse(run.error());
    if (const Result<> opened = co_await invocation.engine.reopenWorkspace(*run); !opened)
        co_return invocation.refuse(opened.error(), ExitStatus::Failed);
    if (invocation.console.json())
        Console::printJson({{"run", run->id}, {"workspace", run->workspace}});
    else
        Console::print(run->workspace);
    co_return ExitStatus::Finished;
}

static Task<ExitStatus> listTrials(const Invocation &invocation)
{
    const QList<trial::TrialFolder> trials = trial::TrialFolder::all(invocation.engine.dataFolder());
    if (invocation.parser.isSet("delete"))
        co_return co_await deleteOneTrial(invocation, trials);
    if (invocation.parser.isSet("open"))
        co_return co_await openTrialRun(invocation);
    if (trials.isEmpty())
        invocation.console.tell(Tr::tr("There are no trials."));
    for (const trial::TrialFolder &folder : trials) {
        if (invocation.console.json())
            Console::printJson({{"id", idOfTrial(folder)}, {"name", folder.name()}});
        else
            Console::print(idOfTrial(folder) + "  " + folder.name().simplified());
    }
    co_return ExitStatus::Finished;
}

Subcommand trialsSubcommand()
{
    return {.name = "trials",
            .summary = Tr::tr("List the stored trials, delete one, or open the files of one of their runs."),
            .addOptions = addTrialsArguments,
            .run = listTrials};
}

} // namespace reins::cli
