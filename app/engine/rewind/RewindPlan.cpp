#include "engine/rewind/RewindPlan.h"

#include "engine/rewind/ForkMerge.h"
#include "engine/rewind/Review.h"
#include "engine/rewind/SnapshotBatch.h"
#include "engine/rewind/UserEdits.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "workspace/GitRefs.h"
#include "workspace/Paths.h"
#include "workspace/Walk.h"

#include <QDir>
#include <QFileDevice>
#include <QRegularExpression>
#include <QSet>

namespace reins {

namespace {

using Versions = QList<PathVersion>;
/// For each path that is to go back, the event after which it was as it should be.
using Moments = QMap<QString, qint64>;

void addFoldersAbove(QSet<QString> &folders, const QString &path)
{
    for (const QString &folder : foldersAbove(path))
        folders.insert(folder);
}

Versions madeInStep(Versions versions, int step, bool andLater = false)
{
    versions.removeIf([=](const PathVersion &version) {
        return version.by != ChangedBy::Agent || version.step < step || (version.step > step && !andLater);
    });
    return versions;
}

/// Of a file that was not kept, all that is known is whether a snapshot found it changed.
bool differ(const FileState &left, const FileState &right, bool changedBetween)
{
    return !areAlike(left, right) || (left.kind == FileState::Kind::Skipped && changedBetween);
}

/// Whether the last version rests on an edit that the user made after an event.
bool restsOnUserEdit(const Versions &versions, qint64 seq)
{
    qsizetype at = versions.size() - 1;
    while (at >= 0 && versions[at].seq > seq && versions[at].by != ChangedBy::User)
        at = originOf(versions, at);
    return at >= 0 && versions[at].seq > seq;
}

Result<Event> rewindMessage(Journal &journal, const QString &run, qint64 seq)
{
    QList<Event> rewinds = journal.events(run, 0, {EventType::Message});
    rewinds.removeIf([seq](const Event &message) {
        return !message.as<MessageEvent>()->rewind || (seq > 0 && message.seq != seq);
    });
    if (rewinds.isEmpty())
        return failure(Tr::tr("This run has no rewind to undo."));
    return rewinds.constLast();
}

Result<Moments> momentsBeforeRewind(Journal &journal, const QString &run, qint64 seq)
{
    const Result<Event> rewind = rewindMessage(journal, run, seq);
    if (!rewind)
        return failure(rewind.error());
    Moments moments;
    for (const QString &path : rewind->as<MessageEvent>()->rewind->paths)
        moments.insert(path, rewind->seq);
    return moments;
}

/// Call it once the target is known to be valid.
std::function<bool(const Event &)> snapshotsUndoneBy(Journal &journal, const QString &run,
                                                     const RewindTarget &target)
{
    if (target.scope == RewindScope::BackTo)
        return [end = endOfStep(journal, run, target.step).value_or(0)](const Event &event) {
            return event.seq > end;
        };
    if (target.scope == RewindScope::Rewind) {
        return [seq = rewindMessage(journal, run, target.seq)->seq](const Event &event) {
            return event.seq > seq && event.as<FilesEvent>()->by == ChangedBy::Rewind;
        };
    }
    return [target](const Event &event) {
        return event.as<FilesEvent>()->by == ChangedBy::Agent
               && (event.step == target.step || (target.andLater && event.step > target.step));
    };
}

/// No snapshot holds a `.git` or a rebuildable folder, so one that was moved can only be moved back.
QList<PathChange> movesBack(Journal &journal, const QString &run, const ScanFindings &findings,
                            const RewindTarget &target)
{
    const auto isUndone = snapshotsUndoneBy(journal, run, target);
    QHash<QString, QString> present = findings.unscannedById;
    QList<PathChange> moves;
    for (const Event &event :
         present.isEmpty() ? QList<Event>() : journal.events(run, 0, {EventType::Files})) {
        for (const FolderMove &move : isUndone(event) ? event.as<FilesEvent>()->moves : QList<FolderMove>()) {
            if (const QString now = present.take(move.id); !now.isEmpty() && now != move.from)
                moves.append({.path = move.from, .to = {FileState::Kind::Folder}, .movedFrom = now});
        }
    }
    return moves;
}

/// As a state, so that a ref is listed and checked as a file is.
FileState stateOfRef(const QString &value)
{
    return value.isEmpty() ? FileState() : FileState{.kind = FileState::Kind::File, .hash = value.toUtf8()};
}

QList<PathChange> refsBack(Journal &journal, const RunSummary &run, const RewindTarget &target)
{
    // A run that was imported may name any folder.
    static const QRegularExpression above(R"(^\.\.(/\.\.)*$)");
    const auto isUndone = snapshotsUndoneBy(journal, run.id, target);
    QMap<QString, RefMove> undone;
    for (const Event &event : journal.events(run.id, 0, {EventType::Files})) {
        for (const RefMove &move : event.as<FilesEvent>()->refs) {
            const QString path = QDir::cleanPath(move.repository + "/.git/" + move.name);
            if (!isUndone(event))
                continue;
            if (undone.contains(path))
                undone[path].after = move.after;
            else if (move.repository.contains(above) ? run.parent.isEmpty()
                                                     : isPlainlyWithin(run.workspace, move.repository))
                undone.insert(path, move);
        }
    }
    QHash<QString, QMap<QString, QString>> present;
    QList<PathChange> changes;
    for (const auto &[path, move] : undone.asKeyValueRange()) {
        if (!present.contains(move.repository))
            present.insert(move.repository, refsOf(QDir::cleanPath(run.workspace + u'/' + move.repository)));
        const QString now = present[move.repository].value(move.name);
        if (!present[move.repository].isEmpty() && now != move.before) {
            changes.append({.path = path,
                            .from = stateOfRef(now),
                            .to = stateOfRef(move.before),
                            .userEdited = now != move.after,
                            .ref = RefMove{move.repository, move.name, now, move.before}});
        }
    }
    return changes;
}

Result<Moments> momentsOf(Journal &journal, const RunSummary &run, const FileHistory &history,
                          const RewindTarget &target)
{
    if (target.scope == RewindScope::Rewind)
        return momentsBeforeRewind(journal, run.id, target.seq);
    Moments moments;
    if (target.scope == RewindScope::Step) {
        for (const auto &[path, versions] : history.asKeyValueRange()) {
            if (const Versions made = madeInStep(versions, target.step, target.andLater); !made.isEmpty())
                moments.insert(path, made.first().seq - 1);
        }
        return moments;
    }
    const Result<qint64> end = endOfStep(journal, run.id, target.step);
    if (!end)
        return failure(end.error());
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        if (versions.last().seq > *end)
            moments.insert(path, *end);
    }
    return moments;
}

/// A folder stays while it holds anything that stays, such as a `.git`.
void spareFoldersInUse(QList<PathChange> &changes, const FileHistory &history, const QStringList &staying)
{
    QSet<QString> going;
    QSet<QString> inUse;
    for (const PathChange &change : std::as_const(changes)) {
        if (change.to.kind == FileState::Kind::Absent)
            going.insert(change.path);
    }
    for (const QString &path : staying) {
        addFoldersAbove(inUse, path);
        // A virtual environment that cannot go stays whole.
        if (path.endsWith("/lib") && going.contains(path.chopped(4)))
            inUse << path.chopped(3) + "pyvenv.cfg" << path + "64";
    }
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        if (versions.last().state.kind != FileState::Kind::Absent && !going.contains(path))
            addFoldersAbove(inUse, path);
    }
    changes.removeIf(
        [&](const PathChange &change) { return going.contains(change.path) && inUse.contains(change.path); });
}

ContentSource contentsFor(Journal &journal, const QList<PathChange> &changes)
{
    QHash<QByteArray, QByteArray> own;
    for (const PathChange &change : changes) {
        if (change.content)
            own.insert(change.to.hash, *change.content);
    }
    const ContentSource stored = storedContents(journal);
    return {[=](const QByteArray &hash) { return own.contains(hash) ? own[hash] : stored.read(hash); },
            [=](const QString &path, const FileState &state, QFileDevice &target) {
                if (!own.contains(state.hash))
                    return stored.copy(path, state, target);
                return target.write(own[state.hash]) == own[state.hash].size()
                           ? Result<>()
                           : failure(target.errorString());
            }};
}

} // namespace

ChangeSet withFoldersApart(const QList<PathChange> &changes)
{
    QSet<QString> holding;
    for (const PathChange &change : changes)
        addFoldersAbove(holding, change.path);
    ChangeSet set;
    for (const PathChange &change : changes) {
        const bool goesAlong =
            holding.contains(change.path) && change.kind() != "changed"
            && (change.from.kind == FileState::Kind::Folder || change.to.kind == FileState::Kind::Folder);
        (goesAlong ? set.folders : set.listed).append(change);
    }
    return set;
}

ChangeSet changesOfStep(const FileHistory &history, int step)
{
    QList<PathChange> changes;
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        const Versions made = madeInStep(versions, step);
        if (made.isEmpty())
            continue;
        const PathChange change{path, stateAfter(versions, made.first().seq - 1), made.last().state};
        if (differ(change.from, change.to, true))
            changes.append(change);
    }
    return withFoldersApart(changes);
}

Result<ChangeSet> planRewind(Journal &journal, const RunSummary &run, const FileHistory &history,
                             const ScanFindings &findings, const RewindTarget &target)
{
    QStringList staying = findings.repositories + findings.rebuildable.values();
    if (target.scope == RewindScope::Changes || target.scope == RewindScope::Fork) {
        Result<QList<PathChange>> merged = target.scope == RewindScope::Fork
                                               ? changesToApplyFork(journal, run, history, target)
                                               : changesToUndo(journal, run.workspace, history, target);
        if (!merged)
            return failure(merged.error());
        spareFoldersInUse(*merged, history, staying);
        return withFoldersApart(*merged);
    }
    const Result<Moments> moments = momentsOf(journal, run, history, target);
    if (!moments)
        return failure(moments.error());
    QList<PathChange> changes;
    for (const auto &[path, moment] : moments->asKeyValueRange()) {
        const Versions versions = history.value(path);
        if (versions.isEmpty())
            continue;
        PathChange change{path, versions.last().state, stateAfter(versions, moment),
                          restsOnUserEdit(versions, moment)};
        const PathVersion &last = versions.last();
        if (target.scope != RewindScope::BackTo && last.by == ChangedBy::Agent && last.step > target.step)
            change.laterStep = last.step;
        if (const auto status = change.isFinal() ? statusOf(run.workspace + u'/' + path) : std::nullopt)
            change.isSpecial = !S_ISREG(status->st_mode);
        if (differ(change.from, change.to, last.seq > moment))
            changes.append(change);
    }
    QList<PathChange> moves = movesBack(journal, run.id, findings, target);
    moves.removeIf([&changes](const PathChange &move) {
        return std::ranges::binary_search(changes, move.path, {}, &PathChange::path);
    });
    for (const PathChange &move : std::as_const(moves))
        staying.removeOne(move.movedFrom);
    spareFoldersInUse(changes, history, staying);
    ChangeSet plan = withFoldersApart(changes);
    plan.listed += moves + refsBack(journal, run, target);
    std::ranges::sort(plan.listed, {}, &PathChange::path);
    return plan;
}

ChangeSet chosenPart(const ChangeSet &plan, const QList<PathChange> &chosen)
{
    ChangeSet part{.listed = chosen};
    QSet<QString> above;
    for (const PathChange &change : chosen) {
        addFoldersAbove(above, change.path);
        addFoldersAbove(above, change.movedFrom);
    }
    std::ranges::copy_if(plan.folders, std::back_inserter(part.folders),
                         [&above](const PathChange &folder) { return above.contains(folder.path); });
    return part;
}

QList<RefMove> refMovesOf(const QList<PathChange> &changes, const QMap<QString, QString> &failed)
{
    QList<RefMove> moves;
    for (const PathChange &change : changes) {
        if (change.ref && !failed.contains(change.path))
            moves.append(*change.ref);
    }
    return moves;
}

QMap<QString, QString> carryOut(Journal &journal, const QString &root, const ChangeSet &changes)
{
    Manifest wanted;
    QList<PathChange> blocked;
    QMap<QString, QList<PathChange>> refs;
    for (const PathChange &change : changes.listed + changes.folders) {
        if (change.ref)
            refs[change.ref->repository].append(change);
        else if (change.movedFrom.isEmpty())
            wanted.insert(change.path, change.to);
        else if (!moveWithin(root, change.movedFrom, change.path))
            blocked.append(change);
    }
    QMap<QString, QString> problems = restorePaths(root, wanted, contentsFor(journal, changes.listed));
    // A file that was in the way may have gone by now.
    for (const PathChange &change : std::as_const(blocked)) {
        if (const Result<> moved = moveWithin(root, change.movedFrom, change.path); !moved)
            problems.insert(change.path, moved.error());
    }
    for (const auto &[repository, moved] : refs.asKeyValueRange()) {
        const Result<> set = moveRefs(QDir::cleanPath(root + u'/' + repository), refMovesOf(moved));
        for (const PathChange &change : set ? QList<PathChange>() : moved)
            problems.insert(change.path, set.error());
    }
    // A folder that goes along may be kept by a file that was not chosen, which is no problem.
    for (const PathChange &folder : changes.folders)
        problems.remove(folder.path);
    return problems;
}

} // namespace reins
