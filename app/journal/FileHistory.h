#pragma once

#include "journal/Journal.h"
#include "util/Result.h"

#include <QMap>

namespace reins {

/// A path as one Files event left it.
struct PathVersion
{
    /// 0 for what was there before the run, whenever a snapshot first saw it.
    qint64 seq = 0;
    int step = 0;
    ChangedBy by = ChangedBy::User;
    FileState state;
};

/// Every version of every path of a run's workspace, oldest first.
using FileHistory = QMap<QString, QList<PathVersion>>;

FileHistory readFileHistory(Journal &journal, const QString &run);
/// See FilesEvent::baseline.
void addVersion(QList<PathVersion> &versions, PathVersion version, bool baseline);

/// What a path was just after an event.
FileState stateAfter(const QList<PathVersion> &versions, qint64 seq);
/// The same for every path that existed.
Manifest filesAfter(const FileHistory &history, qint64 seq);

/// The last event of a finished step, or for step 0 the last before the agent or its first attempt began.
Result<qint64> endOfStep(Journal &journal, const QString &run, int step);
/// Where a fork that is made at this time begins. A run that has only made attempts goes on taking snapshots
/// at its step 0.
Result<qint64> forkBaseOf(Journal &journal, const QString &run, int step, const QDateTime &made);

} // namespace reins
