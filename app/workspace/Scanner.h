#pragma once

#include "events/FileState.h"
#include "util/Result.h"

#include <map>
#include <set>
#include <stop_token>

namespace reins {

/// Finds how a workspace differs from its last snapshot. All of it blocks; use it on one thread at a time.
class Scanner
{
public:
    /// Larger files are recorded as skipped.
    static constexpr int largestFileMiB = 64;
    static constexpr qint64 largestFile = qint64{largestFileMiB} * 1024 * 1024;

    Scanner(QString root, Manifest known);

    /// Queues every path that may have changed, `.git` aside. Fails if the root has gone.
    Result<> scanAll(const std::stop_token &stop);
    /// Queues one path as a model gave it (both it and, through links, its target) and their parent folders.
    /// A path outside the workspace queues nothing.
    void scanPath(const QString &path);

    /// Reads queued paths, some 16 MiB at a time, and gives those whose kind, mode or bytes did change.
    QList<FileChange> takeChanges();
    [[nodiscard]] bool hasQueued() const;
    /// The ordinary files that are too large to keep, or cannot be read. Sorted.
    [[nodiscard]] QStringList skippedFiles() const;

private:
    /// What a walk found that a second look by name would get wrong: a path whose folder has become a link
    /// still seems to exist, and one whose name is not valid UTF-8 seems not to.
    enum class Finding : quint8 { Unsure, Gone, Unnameable };

    void queueWithParents(QString path);
    /// `seen` points into m_known, which spares hashing every path again.
    void queueMissing(const QList<const FileState *> &seen, const QStringList &unreadable);

    QString m_root;
    Manifest m_known;
    /// Kept apart, since every command asks for these.
    std::set<QString> m_skipped;
    /// Sorted, so that a folder comes before what it holds.
    std::map<QString, Finding> m_queue;
};

} // namespace reins
