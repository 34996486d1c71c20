#include "engine/Cleanup.h"

#include "engine/state/RunState.h"
#include "journal/Sweep.h"
#include "util/Folders.h"

#include <QDir>

namespace reins {

static QString originOfRun(Journal &journal, const RunSummary &run)
{
    RunState record;
    for (const Event &event :
         run.parent.isEmpty() ? QList<Event>() : journal.events(run.id, 0, {EventType::Run}))
        record.apply(event);
    const QStringList &ancestors = record.options.lineage.ancestors;
    return ancestors.isEmpty() ? run.workspace : ancestors.last();
}

static void removeUnusedPackages(Journal &journal)
{
    const QDir all = QFileInfo(packageFolderOf(journal.folder(), {})).dir();
    QStringList unused = all.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    for (const RunSummary &run : journal.runs()) {
        if (unused.isEmpty())
            return;
        unused.removeOne(QFileInfo(packageFolderOf(journal.folder(), originOfRun(journal, run))).fileName());
    }
    for (const QString &name : std::as_const(unused))
        removeTree(all.filePath(name));
}

static void removeUnusedSandboxes(Journal &journal)
{
    const QDir all(sandboxFolderOf(journal.folder(), {}));
    // The folders are listed first, since a run gets its row before its folder.
    for (const QString &run : all.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (journal.runs(run).isEmpty())
            removeTree(all.filePath(run));
    }
}

qint64 cleanUpAfterRemovedRuns(Journal &journal)
{
    removeUnusedPackages(journal);
    removeUnusedSandboxes(journal);
    return sweepJournal(journal);
}

} // namespace reins
