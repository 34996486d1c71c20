#include "trial/TrialRemoval.h"

#include "engine/Engine.h"
#include "journal/Housekeeping.h"
#include "journal/Journal.h"
#include "util/Tr.h"
#include "workspace/Paths.h"

#include <QDir>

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
        shrinkJournal(journal);
        // A trial is listed by this file, so nobody can start it once the lock has gone.
        QFile::remove(folder.path() + "/plan.json");
        lock.reset();
        if (!QDir(folder.path()).removeRecursively())
            return failure(Tr::tr("Some files in %1 could not be deleted.").arg(folder.path()));
        return {};
    });
}

} // namespace reins
