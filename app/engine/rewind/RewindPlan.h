#pragma once

#include "engine/rewind/PathChange.h"
#include "journal/FileHistory.h"

namespace reins {

/// Changes sorted by path, with the folders that come or go along with them kept apart.
struct ChangeSet
{
    QList<PathChange> listed;
    QList<PathChange> folders;
};

/// What the agent changed in one step.
ChangeSet changesOfStep(const FileHistory &history, int step);

/// What takes a workspace, whose present state ends its history, to the target.
Result<ChangeSet> planRewind(Journal &journal, const RunSummary &run, const FileHistory &history,
                             const RewindTarget &target);

/// The folders that hold a path, innermost first.
QStringList foldersAbove(QString path);

} // namespace reins
