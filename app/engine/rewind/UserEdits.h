#pragma once

#include "engine/rewind/PathChange.h"
#include "journal/FileHistory.h"

namespace reins {

/// Makes the edits that the user made to a path after an event in `change.to` as well, by three-way merges.
/// Sets `content` and `conflicts`. It blocks.
void carryUserEdits(Journal &journal, const QString &root, const QList<PathVersion> &versions, qint64 since,
                    Conflicts conflicts, PathChange &change);

/// The place of the version that the one at `at` was made from, or -1. What a rewind brought back owes
/// nothing to the versions in between.
qsizetype originOf(const QList<PathVersion> &versions, qsizetype at);

/// One of the few files of a virtual environment that snapshots have, which are of no use without the rest.
bool belongsToEnvironment(const FileHistory &history, const QString &path);

/// Whether the agent or a rewind has changed the path after an event.
bool runChangedAfter(const QList<PathVersion> &versions, qint64 since);

void setContent(PathChange &change, const QByteArray &content, int mode);

} // namespace reins
