#pragma once

#include "engine/RunContext.h"
#include "journal/FileHistory.h"
#include "workspace/Scanner.h"

namespace reins {

/// Journals how a run's workspace changes.
class Snapshots
{
public:
    using By = PathVersion::By;

    explicit Snapshots(RunContext &run);

    /// Records what has changed in one file or in all. Throws Halt if the workspace has gone.
    /// One at a time: commands that change the workspace must not run side by side.
    Task<> take(By by, Touches scope, QString file = {}, QString effect = {});
    /// As Effects::undoChanges().
    Task<QStringList> undoChanges(QString effect, int firstStep);

    /// Names the files within a command's reach that the last snapshot could not keep; empty if there are
    /// none.
    [[nodiscard]] QString unkeptWarning(Touches scope, const QString &file) const;
    /// Puts that in the timeline, unless it was the last thing said.
    void noteUnkept(Touches scope, const QString &file, const QString &effect);

private:
    QList<ChangedPath> planUndo(const QString &effect, int firstStep);
    void record(By by, Touches scope, const QList<FileChange> &changes, const QString &effect);
    [[nodiscard]] QStringList newUnseenLinks(const FileChange &change) const;

    RunContext &m_run;
    Scanner m_scanner;
    QString m_lastUnkept;
};

/// The fields of a Files event.
QJsonObject describeSnapshot(PathVersion::By by, const QList<FileChange> &changes);

} // namespace reins
