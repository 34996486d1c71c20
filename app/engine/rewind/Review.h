#pragma once

#include "engine/rewind/PathChange.h"
#include "journal/FileHistory.h"

#include <QFuture>

namespace reins {

class Engine;

/// What a run has done to one path.
struct FileDiff
{
    QString path;
    /// "added", "changed" or "deleted".
    QString kind;
    /// As textOfChange() gives it. Its later side is the file as it is now.
    QString text;
    /// It has edits of the user's that could not be told apart from the run's.
    bool userEdited = false;
    FileState present;
};

/// All that a run has changed after an event, without the user's own edits. With `only`, for that path alone.
QFuture<Result<QList<FileDiff>>> reviewChanges(Engine &engine, const QString &run, qint64 since,
                                               const QString &only = {});

/// What takes those changes back, or the one hunk that the target names. `history` ends with the workspace's
/// present state. It blocks.
Result<QList<PathChange>> changesToUndo(Journal &journal, const QString &root, const FileHistory &history,
                                        const RewindTarget &target);

} // namespace reins
