#pragma once

#include "archive/Comparison.h"
#include "archive/ExportBundle.h"
#include "archive/Import.h"
#include "journal/TextSearch.h"

#include <QFuture>

#include <memory>

/// What is done with recorded runs, as against running them. These are calls of the engine, and return at
/// once as its own do. They hold up neither the window nor a run. Runs are named by their whole ids.
namespace reins {

class Engine;

using SharedComparison = std::shared_ptr<const Comparison>;

QFuture<Result<SharedComparison>> compareRuns(Engine &engine, const QString &runA, const QString &runB);
QFuture<Result<StepDiffs>> diffsOfPair(Engine &engine, const SharedComparison &comparison, qsizetype pair);
/// Only `files` is set: the two workspaces at the end.
QFuture<Result<StepDiffs>> diffsAtEnd(Engine &engine, const SharedComparison &comparison);

enum class ExportFormat : quint8 { Markdown, Html, Json };
/// Also the endings of their files.
constexpr auto namesOf(ExportFormat /*unused*/)
{
    return std::array{"md", "html", "json"};
}

struct ExportOrder
{
    QString run;
    ExportFormat format = ExportFormat::Markdown;
    FileChoice files = FileChoice::Used;
    /// The keys that the program holds, to be taken out wherever they appear. So are the environment's.
    QStringList keys;
    /// See FileSelection.
    QStringList revealed;
};

QFuture<Result<QList<PackedFile>>> filesToExport(Engine &engine, const QString &run,
                                                 const FileSelection &selection);
QFuture<Result<QByteArray>> exportRun(Engine &engine, const ExportOrder &order);
/// The file is replaced whole or not at all.
QFuture<Result<>> exportRunTo(Engine &engine, const ExportOrder &order, const QString &path);

/// See importRunFile().
QFuture<Result<Imported>> importRun(Engine &engine, const QString &path, const RunOptions &own);
/// As Engine::options(), but until an imported run is first resumed, it follows the user's present defaults.
QFuture<Result<RunOptions>> optionsToResume(Engine &engine, const QString &run, const RunOptions &defaults);

/// After a stop, it gives what it has so far.
QFuture<Result<TextMatches>> findInRuns(Engine &engine, const QString &text, const RunTest &isInTrial,
                                        const std::stop_token &stop = {});
/// Gives the bytes that were freed. See removeRun().
QFuture<Result<qint64>> deleteRun(Engine &engine, const QString &run);

} // namespace reins
