#include "cli/Subcommand.h"
#include "config/LibraryCsv.h"
#include "config/RunArguments.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static Task<ExitStatus> exportPrompts(const Invocation &invocation, QString path)
{
    const Result<QList<Lessons>> entries = co_await invocation.engine.library();
    if (!entries)
        co_return invocation.refuse(entries.error(), ExitStatus::Failed);
    if (path == "-") {
        if (invocation.console.json())
            co_return invocation.refuse(
                Tr::tr("With --json, export to a file: standard output is for JSON."));
        Console::print(QString::fromUtf8(libraryCsv(*entries)).replace("\r\n", "\n").chopped(1));
        co_return ExitStatus::Finished;
    }
    if (const Result<> saved = saveLibraryCsv(path, *entries); !saved)
        co_return invocation.refuse(saved.error());
    if (invocation.console.json())
        Console::printJson(QJsonObject{{"exported", entries->size()}});
    invocation.console.tell(Tr::tr("Entries exported: %1.").arg(entries->size()));
    co_return ExitStatus::Finished;
}

static Task<ExitStatus> importPrompts(const Invocation &invocation, QString path)
{
    const Result<QList<Lessons>> entries = loadLibraryCsv(path);
    if (!entries)
        co_return invocation.refuse(entries.error());
    const Result<qsizetype> replaced = co_await invocation.engine.addToLibrary(*entries);
    if (!replaced)
        co_return invocation.refuse(replaced.error(), ExitStatus::Failed);
    if (invocation.console.json())
        Console::printJson(QJsonObject{{"added", entries->size() - *replaced}, {"replaced", *replaced}});
    invocation.console.tell(describeImport(entries->size(), *replaced));
    co_return ExitStatus::Finished;
}

static Task<ExitStatus> transferPrompts(const Invocation &invocation)
{
    const QStringList operands = invocation.parser.positionalArguments();
    if (operands.first() == "export")
        co_return co_await exportPrompts(invocation, operands.last());
    if (operands.first() == "import")
        co_return co_await importPrompts(invocation, operands.last());
    co_return invocation.refuse(Tr::tr("prompts takes export or import, not \"%1\".").arg(operands.first()));
}

Subcommand promptsSubcommand()
{
    return {.name = "prompts",
            .operands = {"export|import", "FILE"},
            .summary = Tr::tr("Write the prompt library to a CSV file, or add a file's entries to it."),
            .addOptions = addDataFolderArgument,
            .run = transferPrompts};
}

} // namespace reins::cli
