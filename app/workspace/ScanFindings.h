#pragma once

#include <QHash>
#include <QSet>
#include <QStringList>

namespace reins {

/// What a snapshot found beside the files that it kept. Paths are relative to the workspace.
struct ScanFindings
{
    /// Files and folders of which no copy could be kept. Sorted.
    QStringList unkept;
    /// Files that have a hard link outside the workspace.
    QStringList linkedOutside;
    /// The folders that were not entered.
    QSet<QString> rebuildable;
    /// Each `.git`.
    QStringList repositories;
    /// The paths of both, by identityOf().
    QHash<QString, QString> unscannedById;
};

} // namespace reins
