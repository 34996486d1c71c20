#include "engine/rewind/ForkMerge.h"

#include "engine/fork/ForkFiles.h"
#include "engine/rewind/UserEdits.h"
#include "engine/rewind/Versions.h"
#include "util/Tr.h"
#include "workspace/Paths.h"

#include <QDir>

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

/// Where one side has a file and the other a folder with something in it, the whole of that is one conflict.
static QList<PathChange> withFolderClashesSettled(const QList<PathChange> &changes,
                                                  const FileHistory &history, bool takesForks)
{
    const Manifest present = filesAfter(history, std::numeric_limits<qint64>::max());
    Manifest result = present;
    QMap<QString, PathChange> settled;
    for (const PathChange &change : changes) {
        result.insert(change.path, change.to);
        settled.insert(change.path, change);
    }
    QSet<QString> clashes;
    for (const auto &[path, state] : result.asKeyValueRange()) {
        for (const QString &above :
             state.kind == FileState::Kind::Absent ? QStringList() : foldersAbove(path)) {
            if (result.value(above).hasContent())
                clashes.insert(above);
        }
    }
    for (const QString &path : clashes.isEmpty() ? QStringList() : result.keys()) {
        const bool isBelow = std::ranges::any_of(
            foldersAbove(path), [&](const QString &above) { return clashes.contains(above); });
        if (clashes.contains(path)) {
            if (!takesForks || !settled.contains(path))
                settled.insert(path, {path, present.value(path), present.value(path)});
            settled[path].conflicts = true;
        } else if (isBelow && takesForks && present.contains(path)) {
            settled.insert(path, {.path = path, .from = present.value(path), .conflicts = true});
        } else if (isBelow) {
            settled.remove(path);
        }
    }
    return settled.values();
}

Result<QList<PathChange>> changesToApplyFork(Journal &journal, const RunSummary &run,
                                             const FileHistory &history, const RewindTarget &target)
{
    const RunSummary fork = journal.runs(target.fork).value(0);
    if (fork.parent != run.id)
        return failure(Tr::tr("That run is no fork of this one."));
    if (fork.status == RunStatus::Running)
        return failure(Tr::tr("The fork is still running. Let it finish, or pause it."));
    const bool hasGone =
        QFileInfo::exists(fork.workspace)
            ? QDir(fork.workspace)
                  .isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot)
            : !reopenWorkspace(journal, fork) || !QFileInfo::exists(fork.workspace);
    if (hasGone && !journal.manifest(fork.id).isEmpty())
        return failure(Tr::tr("The fork's files have gone from %1. Rewind the fork to its last step, in an "
                              "empty folder there.")
                           .arg(fork.workspace));
    // A fork of another program has done every step itself.
    const int shared = fork.strategy == recordedProgram ? 0 : fork.forkStep;
    const Result<qint64> parted = forkBaseOf(journal, run.id, shared, fork.created);
    const Result<qint64> began = parted ? endOfStep(journal, fork.id, shared) : parted;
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
        if ((!forkChanged && !runChangedAfter(ours, *parted)) || belongsToEnvironment(history, path)
            || belongsToEnvironment(ofFork->history, path))
            continue;
        PathChange change{path, ours.isEmpty() ? FileState() : ours.last().state,
                          forkChanged ? theirs.state : stateAfter(ours, *parted)};
        readIfUnstored(journal, fork.workspace, change);
        carryUserEdits(journal, run.workspace, ours, *parted, target.conflicts.value_or(Conflicts::Marked),
                       change);
        if (change.conflicts || !areAlike(change.from, change.to))
            changes.append(change);
    }
    return withFolderClashesSettled(changes, history, target.conflicts == Conflicts::Theirs);
}

} // namespace reins
