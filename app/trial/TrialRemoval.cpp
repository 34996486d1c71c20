#include "trial/TrialRemoval.h"

#include "engine/Cleanup.h"
#include "engine/Engine.h"
#include "journal/Housekeeping.h"
#include "journal/Journal.h"
#include "util/Folders.h"
#include "util/Tr.h"
#include "workspace/Paths.h"
#include "workspace/WorkspaceLock.h"

#include <QFile>

namespace reins {

QFuture<Result<>> deleteTrial(Engine &engine, const trial::TrialFolder &folder)
{
    return engine.inBackground([folder](Journal &journal) -> Result<> {
        std::unique_ptr<QLockFile> lock = folder.lock();
        if (!lock)
            return failure(Tr::tr("“%1” is running. Stop it first.").arg(folder.name()));
        for (const RunSummary &run : journal.runs()) {
            if (!isWithin(run.workspace, folder.path()))
                continue;
            if (const Result<> removed = removeRun(journal, run.id); !removed)
                return failure(removed.error());
        }

        // A trial is listed by this file, so nobody can start it once the lock has gone.
        QFile::remove(folder.path() + "/plan.json");
        lock.reset();
        const bool removed = removeTree(folder.path());
        cleanUpAfterRemovedRuns(journal);
        if (!removed)
            return failure(Tr::tr("Some files in %1 could not be deleted.").arg(folder.path()));
        return {};
    });
}

void removeJudgedWorkspace(Engine &engine, const QString &run, const QString &workspace)
{
    engine.inBackground([run, workspace](Journal &journal) {
        if (!run.isEmpty())
            removeTree(sandboxFolderOf(journal.folder(), run));
        // It is renamed first, since half of it would pass for the user's deletions.
        const QString leaving = workspace + "-removed";
        if (const auto unused = WorkspaceLock::take(workspace);
            unused && removeTree(leaving) && QFile::rename(workspace, leaving))
            removeTree(leaving);
        return Result<>();
    });
}

} // namespace reins
