#pragma once

#include "engine/rewind/PathChange.h"

namespace reins {

/// Something that no snapshot holds, such as a `.git`, in a folder that was renamed.
struct Passenger
{
    QString path;
    /// The folder's earlier name.
    QString toFolder;
    /// The files that go back from the one folder to the other, by their earlier paths.
    QStringList companions;
};

/// To a snapshot, a renamed folder is files that went and files that came. This finds the folders that a
/// rewind gives their old names back in that way, so that they stay whole. The changes are sorted by path.
QList<Passenger> findPassengers(const QList<PathChange> &changes, const QStringList &unscanned);

} // namespace reins
