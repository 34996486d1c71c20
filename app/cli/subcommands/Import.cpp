#include "archive/Archive.h"
#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static void addImportArguments(QCommandLineParser &parser)
{
    parser.addOption(
        {"workspace", Tr::tr("A new or empty folder for its files. Default: one in ~/Reins."), "DIR"});
    addDataFolderArgument(parser);
}

static Task<ExitStatus> importOneRun(const Invocation &invocation)
{
    const QCommandLineParser &parser = invocation.parser;
    RunOptions own = loadDefaults(invocation.engine.dataFolder());
    own.workspace = parser.value("workspace");
    if (parser.isSet("workspace") && own.workspace.isEmpty())
        co_return invocation.refuse(Tr::tr("--workspace takes a folder."));
    const Result<Imported> imported =
        co_await importRun(invocation.engine, parser.positionalArguments().first(), own);
    if (!imported)
        co_return invocation.refuse(imported.error());
    const RunSummary &run = imported->run;
    invocation.console.tell(imported->text() + '\n' + Tr::tr("To read it: reins-cli show %1").arg(run.id));
    if (invocation.console.json()) {
        OrderedJson json{{"type", "imported"},
                         {"run", run.id},
                         {"title", run.title},
                         {"workspace", run.workspace},
                         {"already", imported->already}};
        Console::printJson(json);
    }
    co_return ExitStatus::Finished;
}

Subcommand importSubcommand()
{
    return {.name = "import",
            .operands = {"FILE"},
            .summary = Tr::tr("Add a run that was exported as JSON. It runs nothing."),
            .addOptions = addImportArguments,
            .run = importOneRun};
}

} // namespace reins::cli
