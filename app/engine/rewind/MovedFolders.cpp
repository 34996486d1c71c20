#include "engine/rewind/MovedFolders.h"

#include <QSet>

#include <ranges>

namespace reins {

static auto changesBelow(const QList<PathChange> &changes, const QString &folder)
{
    // '0' follows '/'.
    return std::ranges::subrange(
        std::ranges::lower_bound(changes, QString(folder + u'/'), {}, &PathChange::path),
        std::ranges::lower_bound(changes, QString(folder + u'0'), {}, &PathChange::path));
}

/// The folder that gets most of its files back under names that this one has. `restored` has paths by their
/// last name.
static Passenger earlierNameOf(const QString &folder, const QList<PathChange> &changes,
                               const QMultiHash<QString, QString> &restored)
{
    constexpr qsizetype mostCandidates = 50;
    QSet<QString> leaving;
    QSet<QString> candidates;
    for (const PathChange &change : changesBelow(changes, folder)) {
        const QString below = change.path.sliced(folder.size());
        leaving.insert(below);
        for (const QString &path :
             candidates.size() < mostCandidates ? restored.values(below.section(u'/', -1)) : QStringList()) {
            if (path.endsWith(below))
                candidates.insert(path.chopped(below.size()));
        }
    }
    Passenger best;
    for (const QString &name : std::as_const(candidates)) {
        QStringList files;
        qsizetype others = 0;
        for (const PathChange &change : changesBelow(changes, name)) {
            if (change.to.hasContent() && leaving.contains(change.path.sliced(name.size())))
                files.append(change.path);
            else if (change.to.hasContent())
                ++others;
        }
        if (files.size() > others && files.size() > best.companions.size())
            best = {.toFolder = name, .companions = files};
    }
    return best;
}

QList<Passenger> findPassengers(const QList<PathChange> &changes, const QStringList &unscanned)
{
    QSet<QString> going;
    QMultiHash<QString, QString> restored;
    for (const PathChange &change : changes) {
        if (change.to.hasContent() && change.from.kind == FileState::Kind::Absent)
            restored.insert(change.path.section(u'/', -1), change.path);
        if (change.from.kind == FileState::Kind::Folder && change.to.kind == FileState::Kind::Absent)
            going.insert(change.path);
    }
    QList<Passenger> passengers;
    for (const QString &path : unscanned) {
        const QString folder = path.section(u'/', 0, -2);
        Passenger passenger = going.contains(folder) ? earlierNameOf(folder, changes, restored) : Passenger();
        passenger.path = path;
        if (!passenger.toFolder.isEmpty()
            && !unscanned.contains(passenger.toFolder + path.sliced(folder.size())))
            passengers.append(passenger);
    }
    return passengers;
}

} // namespace reins
