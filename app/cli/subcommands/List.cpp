#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "trial/TrialFolder.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static OrderedJson runListJson(const RunSummary &run)
{
    OrderedJson json{{"run", run.id},
                     {"title", run.title},
                     {"status", nameOf(run.status)},
                     {"steps", run.steps},
                     {"strategy", run.strategy},
                     {"model", run.model},
                     {"workspace", run.workspace},
                     {"created", run.created.toUTC().toString(Qt::ISODate)},
                     {"updated", run.updated.toUTC().toString(Qt::ISODate)}};
    if (!run.parent.isEmpty())
        json.update({{"parent", run.parent}, {"fork_step", run.forkStep}});
    return json;
}

static QString listedTitle(const RunSummary &run)
{
    constexpr int idLength = 8;
    if (run.parent.isEmpty())
        return run.title;
    return Tr::tr("%1 (fork of %2 at step %3)")
        .arg(run.title, run.parent.left(idLength), QString::number(run.forkStep));
}

static void printRunListRow(const QString &id, const QString &status, const QString &steps,
                            const QString &updated, const QString &title)
{
    Console::print(QStringList{id.leftJustified(36), status.leftJustified(11), steps.rightJustified(5),
                               updated.leftJustified(16), title.simplified()}
                       .join("  "));
}

static Task<ExitStatus> listRuns(const Invocation &invocation)
{
    Result<QList<RunSummary>> runs = co_await invocation.engine.runs();
    if (!runs)
        co_return invocation.refuse(runs.error(), ExitStatus::Failed);
    if (!invocation.parser.isSet("all"))
        runs->removeIf(trial::TrialRunFilter(invocation.engine.dataFolder()));
    const bool json = invocation.console.json();
    if (runs->isEmpty())
        invocation.console.tell(Tr::tr("No runs yet. Start one with: reins-cli run --task TEXT"));
    else if (!json)
        printRunListRow(Tr::tr("RUN"), Tr::tr("STATUS"), Tr::tr("STEPS"), Tr::tr("UPDATED"), Tr::tr("TITLE"));
    for (const RunSummary &run : *runs) {
        if (json)
            Console::printJson(runListJson(run));
        else
            printRunListRow(run.id, nameOf(run.status), QString::number(run.steps),
                            run.updated.toLocalTime().toString("yyyy-MM-dd HH:mm"), listedTitle(run));
    }
    co_return ExitStatus::Finished;
}

static void addListArguments(QCommandLineParser &parser)
{
    parser.addOption({"all", Tr::tr("List the runs of trials too.")});
    addDataFolderArgument(parser);
}

Subcommand listSubcommand()
{
    return {.name = "list",
            .summary = Tr::tr("List the runs, newest first."),
            .addOptions = addListArguments,
            .run = listRuns};
}

} // namespace reins::cli
