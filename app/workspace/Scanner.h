#pragma once

#include "events/FileState.h"
#include "util/Result.h"
#include "workspace/ScanFindings.h"

#include <map>
#include <set>
#include <stop_token>

class QIODevice;

namespace reins {

/// Finds how a workspace differs from its last snapshot. All of it blocks; use it on one thread at a time.
///
/// It does not enter a rebuildable folder, unless the snapshot has that folder or git tracks files in it.
class Scanner
{
public:
    /// Stores a file of over FileChange::largestContent bytes, and gives its hash, or nothing if it cannot.
    using Keeper = std::function<std::optional<QByteArray>(QIODevice &file, bool hasEarlierVersion)>;

    /// The borrowed folders of a fork count as rebuildable, and so do those with the id of an earlier
    /// FolderMove.
    Scanner(QString root, Manifest known, const QStringList &borrowed = {}, QSet<QString> moved = {});

    /// Queues every path that may have changed, `.git` aside. Fails if the root has gone.
    Result<> scanAll(const std::stop_token &stop);
    /// The same after a command, whose work must not pass for new files if it only renames a rebuildable
    /// folder.
    Result<QList<FolderMove>> scanAllForMoves();
    /// Queues one path as a model gave it, with its target if it is a link, its other hard links, and their
    /// parent folders. A path outside the workspace queues nothing.
    void scanPath(const QString &path);
    /// After scanAll(), queues those of the paths that it passed over.
    void scanUnentered(const QStringList &paths);

    /// Reads some of the queued paths, and gives those whose kind, mode or bytes did change.
    QList<FileChange> takeChanges(const Keeper &keep, const std::stop_token &stop = {});
    [[nodiscard]] bool hasQueued() const { return !m_queue.empty(); }
    [[nodiscard]] ScanFindings findings() const;

    /// Whether a file is certain to be as it was when its state was read.
    static bool isUnchanged(const QString &path, const FileState &state);

private:
    /// A path whose folder has become a link still seems to exist, so the walk must say that it has Gone.
    enum class Finding : quint8 { Unsure, Gone, Unentered };

    bool leavesAlone(const QString &folder);
    [[nodiscard]] bool isUnentered(const QString &path) const;
    void queueWithParents(const QString &path, bool isFolder);
    void queueUnentered(const QString &path);
    /// `seen` points into m_known, which spares hashing every path again.
    void queueMissing(const QList<const FileState *> &seen);
    /// True if it is a change.
    bool remember(const FileChange &change, const FileState &before);

    QString m_root;
    Manifest m_known;
    QSet<QString> m_borrowed;
    QSet<QString> m_moved;
    /// Whether git tracks files in a folder that looks rebuildable.
    QHash<QString, bool> m_tracked;
    /// Kept apart, since every command asks for these.
    std::set<QString> m_skipped;
    ScanFindings m_walked;
    QStringList m_unreadable;
    /// Sorted, so that a folder comes before what it holds.
    std::map<QString, Finding> m_queue;
};

} // namespace reins
