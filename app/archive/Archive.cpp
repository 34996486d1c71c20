#include "archive/Archive.h"

#include "archive/Report.h"
#include "archive/RunFile.h"
#include "engine/Cleanup.h"
#include "engine/Engine.h"
#include "engine/state/RunState.h"
#include "journal/Housekeeping.h"
#include "journal/Journal.h"
#include "util/Tr.h"
#include "util/UserFile.h"

namespace reins {

static Result<QByteArray> exportedBytes(Journal &journal, const ExportOrder &order)
{
    const Result<ExportBundle> bundle =
        ExportBundle::pack(journal, order.run, {order.files, order.revealed}, order.keys);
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
    return engine.inBackground([=](Journal &journal) -> Result<SharedComparison> {
        return std::make_shared<const Comparison>(journal, runA, runB);
    });
}

QFuture<Result<StepDiffs>> diffsOfPair(Engine &engine, const SharedComparison &comparison, qsizetype pair)
{
    return engine.inBackground([=](Journal &journal) -> Result<StepDiffs> {
        return comparison->diffsOf(comparison->pairs.at(pair), journal);
    });
}

QFuture<Result<StepDiffs>> diffsAtEnd(Engine &engine, const SharedComparison &comparison)
{
    return engine.inBackground([=](Journal &journal) -> Result<StepDiffs> {
        return StepDiffs{.files = comparison->finalDiff(journal)};
    });
}

QFuture<Result<QList<PackedFile>>> filesToExport(Engine &engine, const QString &run,
                                                 const FileSelection &selection)
{
    return engine.inBackground([=](Journal &journal) -> Result<QList<PackedFile>> {
        StoredRun stored = StoredRun::read(journal, run);
        return selectFiles(journal, stored, selection);
    });
}

QFuture<Result<QByteArray>> exportRun(Engine &engine, const ExportOrder &order)
{
    return engine.inBackground([=](Journal &journal) { return exportedBytes(journal, order); });
}

QFuture<Result<>> exportRunTo(Engine &engine, const ExportOrder &order, const QString &path)
{
    return engine.inBackground([=](Journal &journal) -> Result<> {
        const Result<QByteArray> bytes = exportedBytes(journal, order);
        return bytes ? saveUserFile(path, *bytes) : failure(bytes.error());
    });
}

QFuture<Result<Imported>> importRun(Engine &engine, const QString &path, const RunOptions &own)
{
    return engine.inBackground([=, folder = engine.dataFolder()](Journal &journal) {
        return importRunFile(journal, folder, path, own);
    });
}

QFuture<Result<RunOptions>> optionsToResume(Engine &engine, const QString &run, const RunOptions &defaults)
{
    return engine.inBackground([=](Journal &journal) -> Result<RunOptions> {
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
    return engine.inBackground(
        [=](Journal &journal) -> Result<TextMatches> { return findText(journal, text, isInTrial, stop); });
}

QFuture<Result<qint64>> deleteRun(Engine &engine, const QString &run)
{
    return engine.inBackground([=](Journal &journal) {
        const Result<> removed = removeRun(journal, run);
        return removed ? Result<qint64>(cleanUpAfterRemovedRuns(journal)) : failure(removed.error());
    });
}

} // namespace reins
