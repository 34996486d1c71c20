#include "cli/Subcommand.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static void addMemoriesArguments(QCommandLineParser &parser)
{
    parser.addOption({"delete", Tr::tr("Delete these memories."), "ID..."});
    addDataFolderArgument(parser);
}

static void printMemory(const Memory &memory, bool json)
{
    if (json) {
        QJsonObject object = memory.toJson();
        object["id"] = memory.id;
        Console::printJson(object);
    } else {
        Console::print(QString::number(memory.id).rightJustified(6) + "  "
                       + memory.forModel().replace('\n', '\n' + QString(8, ' ')));
    }
}

static Task<ExitStatus> deleteMemories(const Invocation &invocation, QString run, QList<Memory> memories)
{
    const QStringList given =
        invocation.parser.values("delete") + invocation.parser.positionalArguments().mid(1);
    QSet<qint64> known;
    for (const Memory &memory : std::as_const(memories))
        known.insert(memory.id);
    QSet<qint64> ids;
    for (const QString &id : given) {
        if (!known.contains(id.toLongLong()))
            co_return invocation.refuse(
                Tr::tr("This run has no memory \"%1\", so nothing was deleted.").arg(id));
        ids.insert(id.toLongLong());
    }
    if (const Result<> forgotten = co_await invocation.engine.forget(run, ids.values()); !forgotten)
        co_return invocation.refuse(forgotten.error(), ExitStatus::Failed);
    invocation.console.tell(Tr::tr("Memories deleted: %1.").arg(ids.size()));
    co_return ExitStatus::Finished;
}

static Task<ExitStatus> listMemories(const Invocation &invocation)
{
    const Result<RunSummary> run = co_await invocation.findRun();
    if (!run)
        co_return invocation.refuse(run.error());
    const Result<QList<Memory>> memories = co_await invocation.engine.memories(run->id);
    if (!memories)
        co_return invocation.refuse(memories.error(), ExitStatus::Failed);
    if (invocation.parser.isSet("delete"))
        co_return co_await deleteMemories(invocation, run->id, *memories);

    if (memories->isEmpty())
        invocation.console.tell(Tr::tr("This run has no memories."));
    for (const Memory &memory : *memories)
        printMemory(memory, invocation.console.json());
    co_return ExitStatus::Finished;
}

Subcommand memoriesSubcommand()
{
    return {.name = "memories",
            .operands = {"RUN"},
            .listOption = "delete",
            .summary = Tr::tr("List what a run can recall, or delete some of it."),
            .addOptions = addMemoriesArguments,
            .run = listMemories};
}

} // namespace reins::cli
