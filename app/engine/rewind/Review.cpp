#include "engine/rewind/Review.h"

#include "engine/Engine.h"
#include "engine/rewind/ChangeText.h"
#include "engine/rewind/RewindPlan.h"
#include "engine/rewind/SnapshotBatch.h"
#include "engine/rewind/UserEdits.h"
#include "engine/rewind/Versions.h"
#include "util/Tr.h"
#include "workspace/Diff.h"

#include <QFileInfo>

namespace reins {

/// A scan of the whole workspace would take too long for a panel that follows a run.
static void addPresentFiles(Journal &journal, const QString &root, FileHistory &history)
{
    const Manifest known = filesAfter(history, std::numeric_limits<qint64>::max());
    Scanner scanner(root, known);
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        if (versions.last().state.kind != FileState::Kind::Folder)
            scanner.scanPath(path);
    }
    while (scanner.hasQueued()) {
        for (const FileChange &change : previewBatch(scanner, journal.folder())) {
            if (history.contains(change.path))
                history[change.path].append(
                    {std::numeric_limits<qint64>::max(), 0, ChangedBy::User, change.state});
        }
    }
}

static Result<> narrowToHunk(Journal &journal, const QString &root, int hunk, PathChange &change)
{
    const std::optional<VersionBytes> now = bytesOfVersion(journal, root, change.path, change.from);
    const std::optional<VersionBytes> then = change.content
                                                 ? VersionBytes{0, *change.content}
                                                 : bytesOfVersion(journal, root, change.path, change.to);
    const bool areTexts = now && then && std::max(now->size, then->size) <= largestDiffed
                          && change.from.kind == FileState::Kind::File
                          && change.to.kind == FileState::Kind::File;
    const std::optional<QByteArray> text =
        areTexts ? withoutHunk(then->bytes, now->bytes, hunk) : std::nullopt;
    if (!text)
        return failure(Tr::tr("%1 has changed since the diff was made. Look again.").arg(change.path));
    setContent(change, *text, change.from.mode);
    return {};
}

Result<QList<PathChange>> changesToUndo(Journal &journal, const QString &root, const FileHistory &history,
                                        const RewindTarget &target)
{
    QList<PathChange> changes;
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        const PathVersion &last = versions.last();
        if (!runChangedAfter(versions, target.seq) || belongsToEnvironment(history, path)
            || (last.by == ChangedBy::User && last.state.kind == FileState::Kind::Absent))
            continue;
        PathChange change{path, last.state, stateAfter(versions, target.seq)};
        // Where the two overlap, the diff shows both, so that none of the run's work is hidden.
        carryUserEdits(journal, root, versions, target.seq, Conflicts::Theirs, change);
        change.userEdited = std::exchange(change.conflicts, false);
        if (const Result<> narrowed = target.hunk && path == target.path
                                          ? narrowToHunk(journal, root, *target.hunk, change)
                                          : Result<>();
            !narrowed)
            return failure(narrowed.error());
        if (!areAlike(change.from, change.to) || change.from.kind == FileState::Kind::Skipped)
            changes.append(change);
    }
    return changes;
}

QFuture<Result<QList<FileDiff>>> reviewChanges(Engine &engine, const QString &run, qint64 since,
                                               const QString &only)
{
    return engine.inBackground([=](Journal &journal) -> Result<QList<FileDiff>> {
        constexpr qsizetype mostText = qsizetype{32} * 1024 * 1024;
        FileHistory history = readFileHistory(journal, run);
        history.removeIf([&](const FileHistory::iterator &file) {
            return (!only.isEmpty() && file.key() != only) || !runChangedAfter(*file, since);
        });
        const QString root = journal.runs(run).value(0).workspace;
        if (QFileInfo(root).isDir())
            addPresentFiles(journal, root, history);
        const Result<QList<PathChange>> undoing = changesToUndo(journal, root, history, {.seq = since});
        if (!undoing)
            return failure(undoing.error());
        QList<FileDiff> diffs;
        for (qsizetype room = mostText; const PathChange &change : withFoldersApart(*undoing).listed) {
            diffs.append({change.path, PathChange{change.path, change.to, change.from}.kind(),
                          room > 0 ? textOfChange(journal, root, change, Direction::Backwards)
                                   : Tr::tr("There are too many changes to show this one.\n"),
                          change.userEdited, change.from});
            room -= diffs.last().text.size();
        }
        return diffs;
    });
}

} // namespace reins
