#pragma once

#include "engine/rewind/PathChange.h"
#include "util/Result.h"

#include <QFuture>

/// Seeing and undoing what a run did to its files. These are calls of the engine, and return at once as its
/// own do. Lists are sorted by path, and leave out a folder that comes or goes with the files in it.
namespace reins {

class Engine;
class RunLog;

struct RewindOutcome
{
    QStringList restored;
    /// A line for each path that could not be put back.
    QStringList problems;
};

/// What the agent changed in one step.
QFuture<Result<QList<PathChange>>> stepChanges(Engine &engine, const QString &run, int step);

/// What a rewind would do to the workspace as it is now. Nothing is written, to it or to the journal.
QFuture<Result<QList<PathChange>>> previewRewind(Engine &engine, const QString &run,
                                                 const RewindTarget &target);

/// A unified diff, with a word on what a diff cannot show.
QFuture<Result<QString>> describePathChange(Engine &engine, const QString &run, const PathChange &change);

/// Makes the chosen changes of a preview, after a snapshot that lets them be undone, and tells the agent.
/// It does nothing if the run is running, or if one of those paths is no longer as the preview found it.
QFuture<Result<RewindOutcome>> applyRewind(Engine &engine, const QString &run, const RewindTarget &target,
                                           const QList<PathChange> &chosen);

/// The same for a run that is under way, and does this itself. The agent is told the remark too. It blocks.
Result<RewindOutcome> applyRewindWithin(RunLog &log, const RewindTarget &target,
                                        const QList<PathChange> &chosen, const QString &remark = {});

} // namespace reins
