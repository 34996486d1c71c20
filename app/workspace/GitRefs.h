#pragma once

#include "agent/RefMove.h"
#include "util/Result.h"

#include <QMap>

#include <optional>

namespace reins {

/// Where a repository keeps what. All are absolute, with links resolved.
struct RepositoryPlaces
{
    /// Nothing unless the folder has a `.git`. One that is a file counts only if the repository that it names
    /// points back, as those of a worktree and a submodule do, since code may have written it.
    static std::optional<RepositoryPlaces> at(const QString &top);

    QString top;
    /// With HEAD and the index.
    QString own;
    /// With the objects, the branches and the configuration. It differs from `own` in a worktree.
    QString common;
};

/// HEAD, MERGE_HEAD and its kin, and all under refs/, as RefMove spells them. Empty if the repository cannot
/// be read.
QMap<QString, QString> refsOf(const QString &top);

/// Sets each to its `after`. If that changes what is checked out, the index follows, but keeps what was
/// staged. The files stay as they are.
Result<> moveRefs(const QString &top, const QList<RefMove> &moves);

} // namespace reins
