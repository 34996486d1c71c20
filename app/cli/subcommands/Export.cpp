#include "archive/Archive.h"
#include "archive/KeysToRemove.h"
#include "cli/Subcommand.h"
#include "config/Keychain.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"
#include "util/UserFile.h"

#include <QCommandLineParser>
#include <QDir>
#include <QFileInfo>

namespace reins::cli {

static void addExportArguments(QCommandLineParser &parser)
{
    parser.addOptions({
        {"format", Tr::tr("md, html or json. Default: as --output ends, or else md."), "FORMAT"},
        {"files", Tr::tr("used (those that the run read or changed; the default), all or none."), "WHICH"},
        {"reveal", Tr::tr("Include this secret file of the workspace as it is. May repeat."), "PATH"},
        {"list-files", Tr::tr("Only list the files that the export would hold.")},
        {{"o", "output"}, Tr::tr("Write to this file, and not to standard output."), "FILE"},
    });
    addDataFolderArgument(parser);
}

static Result<ExportOrder> exportOrderOf(const QCommandLineParser &parser, const RunSummary &run)
{
    const ExportFormat usual = parser.isSet("json") ? ExportFormat::Json : ExportFormat::Markdown;
    const auto format =
        parser.isSet("format")
            ? enumNamed<ExportFormat>(parser.value("format").toLower())
            : enumNamed<ExportFormat>(QFileInfo(parser.value("output")).suffix().toLower()).value_or(usual);
    if (!format)
        return failure(Tr::tr("--format takes md, html or json, not \"%1\".").arg(parser.value("format")));
    const auto files =
        parser.isSet("files") ? enumNamed<FileChoice>(parser.value("files").toLower()) : FileChoice::Used;
    if (!files)
        return failure(Tr::tr("--files takes used, all or none, not \"%1\".").arg(parser.value("files")));
    if (parser.isSet("output") && parser.value("output").isEmpty())
        return failure(Tr::tr("--output takes a file."));
    ExportOrder order{.run = run.id, .format = *format, .files = *files};
    for (const QString &path : parser.values("reveal"))
        order.revealed.append(QDir(run.workspace).relativeFilePath(path));
    return order;
}

static void listExportedFiles(const Console &console, const QList<PackedFile> &files)
{
    for (const PackedFile &file : files) {
        if (console.json()) {
            Console::printJson({{"path", file.path}, {"use", nameOf(file.use)}, {"bytes", file.bytes}});
        } else {
            Console::print(file.useText().leftJustified(10) + file.path);
        }
    }
}

/// On standard error, since standard output may be the export.
static void nameExportedFiles(const QList<PackedFile> &files)
{
    constexpr qsizetype mostNamed = 10;
    QStringList paths;
    for (const PackedFile &file : files.mid(0, mostNamed))
        paths.append(file.path);
    if (files.size() > mostNamed)
        paths.append(Tr::tr("and %L1 more, which --list-files shows").arg(files.size() - mostNamed));
    if (!paths.isEmpty())
        Console::complain(Tr::tr("The export holds these files: %1").arg(paths.join(", ")));
}

static Task<QStringList> keysInKeychain(QString dataFolder)
{
    const QStringList names = storedKeyNames(dataFolder);
    QList<QFuture<Result<QString>>> readings;
    for (const QString &name : names)
        readings.append(readStoredKey(name));
    QStringList keys;
    for (qsizetype i = 0; i < names.size(); ++i) {
        if (const Result<QString> key = co_await readings[i])
            keys.append(*key);
        else
            Console::complain(
                Tr::tr("The stored key for %1 cannot be read, so the export is not searched for it. %2")
                    .arg(names[i], key.error()));
    }
    co_return keys;
}

static Task<ExitStatus> exportOneRun(const Invocation &invocation)
{
    Engine &engine = invocation.engine;
    const QCommandLineParser &parser = invocation.parser;
    const Result<RunSummary> run = co_await invocation.findRun();
    Result<ExportOrder> order = run ? exportOrderOf(parser, *run) : failure(run.error());
    if (!order)
        co_return invocation.refuse(order.error());
    const Result<QList<PackedFile>> files =
        co_await filesToExport(engine, run->id, {order->files, order->revealed});
    if (!files)
        co_return invocation.refuse(files.error(), ExitStatus::Failed);
    if (parser.isSet("list-files")) {
        listExportedFiles(invocation.console, *files);
        co_return ExitStatus::Finished;
    }
    nameExportedFiles(*files);

    order->keys = co_await keysInKeychain(engine.dataFolder());
    Result<QByteArray> bytes = co_await exportRun(engine, *order);
    if (!bytes)
        co_return invocation.refuse(bytes.error(), ExitStatus::Failed);
    if (bytes->contains(removedKeyMark.data())) {
        Console::complain(
            Tr::tr("Wherever the value of a key or password stood, in files too, the export has %1.")
                .arg(removedKeyMark));
    }
    if (parser.isSet("output")) {
        const Result<> written = saveUserFile(parser.value("output"), *bytes);
        co_return written ? ExitStatus::Finished : invocation.refuse(written.error(), ExitStatus::Failed);
    }
    if (invocation.console.json() && order->format == ExportFormat::Json)
        bytes->replace('\n', ' ');
    Console::print(QString::fromUtf8(bytes->trimmed()));
    co_return ExitStatus::Finished;
}

Subcommand exportSubcommand()
{
    return {.name = "export",
            .operands = {"RUN"},
            .summary = Tr::tr("Print a run as Markdown, as one HTML page, or as JSON to import."),
            .addOptions = addExportArguments,
            .run = exportOneRun};
}

} // namespace reins::cli
