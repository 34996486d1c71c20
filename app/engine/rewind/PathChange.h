#pragma once

#include "events/Event.h"
#include "events/FileState.h"
#include "workspace/Merge.h"

#include <QJsonObject>

namespace reins {

/// What a step did to one path, or what a rewind would do to it.
struct PathChange
{
    QString path;
    FileState from;
    FileState to;
    /// For a rewind: it would take back an edit of the user's own, or one whose author is unknown.
    bool userEdited = false;
    /// For undoing one step: the last later step whose change to the path would go too, or 0.
    int laterStep = 0;
    /// What is there now is a pipe, a socket or a device, which has no content to lose.
    bool isSpecial = false;
    /// For a `.git` or a rebuildable folder that would be moved back: where it is now.
    QString movedFrom;
    /// For a branch, a tag or HEAD, whose path is then only its name for people: from what to what it would
    /// move.
    std::optional<RefMove> ref;
    /// The bytes of `to`, if no snapshot has them, as after a merge.
    std::optional<QByteArray> content;
    /// For applying a fork: it and the user have changed the same lines.
    bool conflicts = false;

    /// "added", "changed" or "deleted".
    [[nodiscard]] QString kind() const;
    /// No copy was kept of what it should become.
    [[nodiscard]] bool isImpossible() const { return to.kind == FileState::Kind::Skipped; }
    /// No copy can be kept of what is there now.
    [[nodiscard]] bool isFinal() const
    {
        return from.kind == FileState::Kind::Skipped && !isSpecial && !isImpossible();
    }
    /// Whether an undo makes this change without the user having chosen it.
    [[nodiscard]] bool isSafe() const { return !userEdited && !isImpossible() && !isFinal(); }
    /// What the user should know before a rewind makes this change, or nothing.
    [[nodiscard]] QString warning() const;
};

/// Whether two states have the same kind, mode and bytes.
bool areAlike(const FileState &left, const FileState &right);

/// Which changes a rewind takes back.
struct RewindTarget
{
    RewindScope scope = RewindScope::BackTo;
    int step = 0;
    /// For RewindScope::Rewind, the Message event that told of it; 0 for the latest. For Changes, the event
    /// after which they were made.
    qint64 seq = 0;
    /// For RewindScope::Step: the steps after it too.
    bool andLater = false;
    /// For RewindScope::Changes: of this one file, only this hunk.
    QString path;
    std::optional<int> hunk;
    /// For RewindScope::Fork. While nothing is chosen for conflicts, a preview marks them and nothing is
    /// written.
    QString fork;
    std::optional<Conflicts> conflicts;
};

} // namespace reins
