#pragma once

#include "engine/rewind/PathChange.h"
#include "journal/FileHistory.h"
#include "workspace/ScanFindings.h"

namespace reins {

/// Changes sorted by path, with the folders that come or go along with them kept apart.
struct ChangeSet
{
    QList<PathChange> listed;
    QList<PathChange> folders;
};

ChangeSet withFoldersApart(const QList<PathChange> &changes);

/// What the agent changed in one step.
ChangeSet changesOfStep(const FileHistory &history, int step);

/// What takes a workspace, whose present state ends its history, to the target.
Result<ChangeSet> planRewind(Journal &journal, const RunSummary &run, const FileHistory &history,
                             const ScanFindings &findings, const RewindTarget &target);

/// The chosen changes of a plan, with the folders that they need or leave empty.
ChangeSet chosenPart(const ChangeSet &plan, const QList<PathChange> &chosen);

/// Those among the changes, unless they have failed.
QList<RefMove> refMovesOf(const QList<PathChange> &changes, const QMap<QString, QString> &failed = {});

/// Makes those changes. Gives a line for each path that could not be put back. It blocks.
QMap<QString, QString> carryOut(Journal &journal, const QString &root, const ChangeSet &changes);

} // namespace reins
