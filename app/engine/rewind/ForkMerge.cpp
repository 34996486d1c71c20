#include "engine/rewind/ForkMerge.h"

#include "engine/rewind/UserEdits.h"
#include "engine/rewind/Versions.h"
#include "util/Tr.h"

namespace reins {

/// What the user has put in the fork's folder since it last ran is in no snapshot.
static void readIfUnstored(Journal &journal, const QString &root, PathChange &change)
{
    if (!change.to.hasContent() || journal.contents().size(change.to.hash))
        return;
    const std::optional<VersionBytes> version = bytesOfVersion(journal, root, change.path, change.to);
    if (version && version->size <= largestDiffed)
        change.content = version->bytes;
    else
        change.to = {FileState::Kind::Skipped};
}

Result<QList<PathChange>> changesToApplyFork(Journal &journal, const RunSummary &run,
                                             const FileHistory &history, const RewindTarget &target)
{
    const RunSummary fork = journal.runs(target.fork).value(0);
    if (fork.parent != run.id)
        return failure(Tr::tr("That run is no fork of this one."));
    if (fork.status == RunStatus::Running)
        return failure(Tr::tr("The fork is still running. Let it finish, or pause it."));
    const Result<qint64> parted = endOfStep(journal, run.id, fork.forkStep);
    const Result<qint64> began = parted ? endOfStep(journal, fork.id, fork.forkStep) : parted;
    const Result<PresentHistory> ofFork = began ? historyUpToNow(journal, fork) : failure(began.error());
    if (!ofFork)
        return failure(ofFork.error());

    QStringList paths = history.keys() + ofFork->history.keys();
    paths.sort();
    paths.removeDuplicates();
    QList<PathChange> changes;
    for (const QString &path : std::as_const(paths)) {
        const QList<PathVersion> ours = history.value(path);
        const PathVersion theirs = ofFork->history.value(path, {PathVersion()}).constLast();
        const bool forkChanged = theirs.seq > *began;
        if (!forkChanged && !runChangedAfter(ours, *parted))
            continue;
        PathChange change{path, ours.isEmpty() ? FileState() : ours.last().state,
                          forkChanged ? theirs.state : stateAfter(ours, *parted)};
        readIfUnstored(journal, fork.workspace, change);
        carryUserEdits(journal, run.workspace, ours, *parted, target.conflicts.value_or(Conflicts::Marked),
                       change);
        if (change.conflicts || !areAlike(change.from, change.to))
            changes.append(change);
    }
    return changes;
}

} // namespace reins
