#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "local/Install.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>
#include <QDeadlineTimer>

namespace reins::cli {

static QString downloadChoices()
{
    QStringList lines{Tr::tr("NAME is one of:")};
    for (const local::OfferedModel &model : local::offeredModels()) {
        lines.append("  " + model.id.leftJustified(12)
                     + Tr::tr("%1 GB, needs about %2 GB of memory, %3. %4")
                           .arg(QString::number(model.gigabytes), QString::number(model.memoryGigabytes),
                                model.licence, model.goodFor));
    }
    lines.append("  llama.cpp   " + Tr::tr("The official release of the program that serves them."));
    return lines.join('\n');
}

/// Ctrl+C needs no handling: what has arrived is on disk, and the next call goes on from there.
static Task<ExitStatus> downloadNamed(const Invocation &invocation)
{
    const QString name = invocation.parser.positionalArguments().first().trimmed().toLower();
    const QString dataFolder = invocation.engine.dataFolder();
    const QList<local::OfferedModel> models = local::offeredModels();
    const auto model = std::ranges::find(models, name, &local::OfferedModel::id);
    const bool isServer = name == "llama.cpp";
    if (!isServer && model == models.end())
        co_return invocation.refuse(Tr::tr("Reins does not offer \"%1\". %2").arg(name, downloadChoices()));

    QDeadlineTimer nextLine;
    const auto report = [&nextLine](const local::Progress &progress) {
        if (progress.fraction && !nextLine.hasExpired())
            return;
        nextLine.setRemainingTime(std::chrono::seconds(progress.fraction ? 5 : 0));
        Console::complain(progress.text);
    };
    const Result<> done = isServer ? local::installLlamaServer(dataFolder, report, {})
                                   : local::installModel(*model, dataFolder, report, {});
    if (!done)
        co_return invocation.refuse(done.error(), ExitStatus::Failed);
    const Result<QString> path = isServer ? local::findLlamaServer(dataFolder) : model->pathIn(dataFolder);
    if (!path)
        co_return invocation.refuse(path.error(), ExitStatus::Failed);
    if (invocation.console.json())
        Console::printJson({{"name", name}, {"path", *path}});
    else
        Console::print(*path);
    co_return ExitStatus::Finished;
}

static void addDownloadArguments(QCommandLineParser &parser)
{
    parser.setApplicationDescription(parser.applicationDescription() + "\n\n" + downloadChoices());
    addDataFolderArgument(parser);
}

Subcommand downloadSubcommand()
{
    return {.name = "download",
            .operands = {"NAME"},
            .summary = Tr::tr("Fetch a model for --local-model, or llama.cpp, and print its path."),
            .addOptions = addDownloadArguments,
            .run = downloadNamed};
}

} // namespace reins::cli
