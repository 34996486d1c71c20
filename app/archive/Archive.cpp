#include "archive/Archive.h"

#include "archive/Report.h"
#include "archive/RunFile.h"
#include "engine/Background.h"
#include "journal/Housekeeping.h"
#include "util/Tr.h"
#include "util/UserFile.h"

namespace reins {

static BlobReader blobsOf(Journal &journal)
{
    return [&journal](const QByteArray &hash) { return journal.blob(hash); };
}

static Result<QByteArray> exportedBytes(Journal &journal, const ExportOrder &order)
{
    const Result<ExportBundle> bundle = ExportBundle::pack(journal, order.run, order.files, order.keys);
    if (!bundle)
        return failure(bundle.error());
    if (order.format == ExportFormat::Json)
        return writeRunFile(*bundle);
    const std::unique_ptr<ReportPage> page =
        order.format == ExportFormat::Html ? makeHtmlPage(bundle->run.summary.title) : makeMarkdownPage();
    writeReport(*bundle, *page);
    return page->bytes();
}

QFuture<Result<SharedComparison>> compareRuns(Engine &engine, const QString &runA, const QString &runB)
{
    return inBackground(engine, [=](Journal &journal) -> Result<SharedComparison> {
        return std::make_shared<const Comparison>(Transcript(StoredRun::read(journal, runA)),
                                                  Transcript(StoredRun::read(journal, runB)));
    });
}

QFuture<Result<StepDiffs>> diffsOfPair(Engine &engine, const SharedComparison &comparison, qsizetype pair)
{
    return inBackground(engine, [=](Journal &journal) -> Result<StepDiffs> {
        return comparison->diffsOf(comparison->pairs.at(pair), blobsOf(journal));
    });
}

QFuture<Result<StepDiffs>> diffsAtEnd(Engine &engine, const SharedComparison &comparison)
{
    return inBackground(engine, [=](Journal &journal) -> Result<StepDiffs> {
        return StepDiffs{.files = comparison->finalDiff(blobsOf(journal))};
    });
}

QFuture<Result<QList<PackedFile>>> filesToExport(Engine &engine, const QString &run, FileChoice choice)
{
    return inBackground(engine, [=](Journal &journal) -> Result<QList<PackedFile>> {
        return filesToPack(journal, StoredRun::read(journal, run), choice);
    });
}

QFuture<Result<QByteArray>> exportRun(Engine &engine, const ExportOrder &order)
{
    return inBackground(engine, [=](Journal &journal) { return exportedBytes(journal, order); });
}

QFuture<Result<>> exportRunTo(Engine &engine, const ExportOrder &order, const QString &path)
{
    return inBackground(engine, [=](Journal &journal) -> Result<> {
        const Result<QByteArray> bytes = exportedBytes(journal, order);
        return bytes ? saveUserFile(path, *bytes) : failure(bytes.error());
    });
}

QFuture<Result<Imported>> importRun(Engine &engine, const QString &path, const RunOptions &own)
{
    return inBackground(engine, [=, folder = engine.dataFolder()](Journal &journal) {
        return importRunFile(journal, folder, path, own);
    });
}

QFuture<Result<RunOptions>> optionsToResume(Engine &engine, const QString &run, const RunOptions &defaults)
{
    return inBackground(engine, [=](Journal &journal) -> Result<RunOptions> {
        RunState record;
        bool imported = false;
        for (const Event &event : journal.events(run, 0, RunState::optionEvents())) {
            record.apply(event);
            if (const auto *start = event.as<RunEvent>())
                imported = start->imported;
            else if (const auto *change = event.as<OptionsEvent>())
                imported = change->imported;
        }
        if (!imported)
            return record.options;
        RunOptions own = defaults;
        own.workspace = record.options.workspace;
        return importedOptions(record.options.toJson(), ownLimitsAfter(journal.events(run), own));
    });
}

QFuture<Result<TextMatches>> findInRuns(Engine &engine, const QString &text, const RunTest &isInTrial,
                                        const std::stop_token &stop)
{
    return inBackground(engine, [=](Journal &journal) -> Result<TextMatches> {
        return findText(journal, text, isInTrial, stop);
    });
}

/// On the engine's thread, so that the news of it keeps its place among the run's own.
QFuture<Result<>> renameRun(Engine &engine, const QString &run, const QString &name)
{
    auto done = std::make_shared<Completion<Result<>>>();
    QMetaObject::invokeMethod(engine.host(), [host = engine.host(), run, name, done] {
        try {
            const Result<> named = nameRun(host->journal(), run, name);
            if (Run *running = host->running(run); named && running)
                running->log().setStatus(RunStatus::Running);
            done->complete(named);
        } catch (const StorageError &error) {
            done->complete(failure(error.message));
        }
    });
    return done->future();
}

QFuture<Result<qint64>> deleteRun(Engine &engine, const QString &run)
{
    return inBackground(engine, [=](Journal &journal) {
        const Result<> removed = removeRun(journal, run);
        return removed ? Result<qint64>(shrinkJournal(journal)) : failure(removed.error());
    });
}

} // namespace reins
