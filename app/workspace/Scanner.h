#pragma once

#include "core/FileState.h"
#include "core/Result.h"

#include <stop_token>

namespace reins {

/// Finds how a workspace differs from its last snapshot. All of it blocks; use it on one thread at a time.
class Scanner
{
public:
    /// Larger files are recorded as skipped.
    static constexpr qint64 largestFile = 64LL * 1024 * 1024;

    Scanner(QString root, Manifest known);

    /// Queues every path that may have changed, `.git` aside. Fails if the root has gone.
    Result<> scanAll(const std::stop_token &stop);
    /// Queues one path as a model gave it (both it and, through links, its target) and their parent folders.
    /// A path outside the workspace queues nothing.
    void scanPath(const QString &path);

    /// Reads queued paths, some 16 MiB at a time, and gives those whose kind, mode or bytes did change.
    QList<FileChange> takeChanges();
    [[nodiscard]] bool hasQueued() const;
};

} // namespace reins
