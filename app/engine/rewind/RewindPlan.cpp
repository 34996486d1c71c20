#include "engine/rewind/RewindPlan.h"

#include "engine/rewind/SnapshotBatch.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "workspace/Paths.h"
#include "workspace/Walk.h"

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
    while (at >= 0 && versions[at].seq > seq && versions[at].by != ChangedBy::User) {
        const PathVersion &version = versions[at--];
        // What a rewind brought back owes nothing to the versions in between.
        while (version.by == ChangedBy::Rewind && at >= 0 && !areAlike(versions[at].state, version.state))
            --at;
    }
    return at >= 0 && versions[at].seq > seq;
}

Result<Moments> momentsBeforeRewind(Journal &journal, const QString &run, qint64 seq)
{
    QList<Event> rewinds = journal.events(run, 0, {EventType::Message});
    rewinds.removeIf([seq](const Event &message) {
        return !message.as<MessageEvent>()->rewind || (seq > 0 && message.seq != seq);
    });
    if (rewinds.isEmpty())
        return failure(Tr::tr("This run has no rewind to undo."));
    const Event &rewind = rewinds.constLast();
    Moments moments;
    for (const QString &path : rewind.as<MessageEvent>()->rewind->paths)
        moments.insert(path, rewind.seq);
    return moments;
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
    for (const QString &path : staying) {
        addFoldersAbove(inUse, path);
        // A virtual environment stays whole.
        if (path.endsWith("/lib"))
            inUse << path.chopped(3) + "pyvenv.cfg" << path + "64";
    }
    for (const PathChange &change : std::as_const(changes)) {
        if (change.to.kind == FileState::Kind::Absent)
            going.insert(change.path);
    }
    for (const auto &[path, versions] : history.asKeyValueRange()) {
        if (versions.last().state.kind != FileState::Kind::Absent && !going.contains(path))
            addFoldersAbove(inUse, path);
    }
    changes.removeIf(
        [&](const PathChange &change) { return going.contains(change.path) && inUse.contains(change.path); });
}

} // namespace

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
    QStringList staying = findings.repositories + findings.rebuildable.values();
    const QList<Passenger> passengers = findPassengers(changes, staying);
    for (const Passenger &passenger : passengers)
        staying.removeOne(passenger.path);
    spareFoldersInUse(changes, history, staying);
    ChangeSet plan = withFoldersApart(changes);
    plan.passengers = passengers;
    return plan;
}

ChangeSet chosenPart(const ChangeSet &plan, const QList<PathChange> &chosen)
{
    ChangeSet part{.listed = chosen};
    QSet<QString> paths;
    QSet<QString> above;
    for (const PathChange &change : chosen) {
        paths.insert(change.path);
        addFoldersAbove(above, change.path);
    }
    std::ranges::copy_if(plan.folders, std::back_inserter(part.folders),
                         [&above](const PathChange &folder) { return above.contains(folder.path); });
    std::ranges::copy_if(
        plan.passengers, std::back_inserter(part.passengers), [&paths](const Passenger &passenger) {
            const auto going = std::ranges::count_if(
                passenger.companions, [&paths](const QString &path) { return paths.contains(path); });
            return going * 2 > passenger.companions.size();
        });
    return part;
}

QMap<QString, QString> carryOut(Journal &journal, const QString &root, const ChangeSet &changes)
{
    Manifest wanted;
    for (const PathChange &change : changes.listed + changes.folders)
        wanted.insert(change.path, change.to);
    QMap<QString, QString> problems = restorePaths(root, wanted, storedContents(journal));
    if (!changes.passengers.isEmpty()) {
        wanted.removeIf(
            [&problems](const Manifest::iterator &entry) { return !problems.contains(entry.key()); });
        problems.clear();
        for (const Passenger &passenger : changes.passengers) {
            if (const Result<> moved = moveWithin(root, passenger.path, passenger.toFolder); !moved)
                problems.insert(passenger.path, moved.error());
        }
        // The folders that they have left can go now.
        problems.insert(restorePaths(root, wanted, storedContents(journal)));
    }
    // A folder that goes along may be kept by a file that was not chosen, which is no problem.
    for (const PathChange &folder : changes.folders)
        problems.remove(folder.path);
    return problems;
}

} // namespace reins
