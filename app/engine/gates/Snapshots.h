#pragma once

#include "engine/run/RunContext.h"
#include "journal/FileHistory.h"
#include "workspace/Scanner.h"

namespace reins {

/// Journals how a run's workspace changes.
class Snapshots
{
public:
    explicit Snapshots(RunContext &run);

    /// Records what has changed in one file or in all. Throws Halt if the workspace has gone.
    /// One at a time: commands that change the workspace must not run side by side.
    Task<> take(ChangedBy by, Touches scope, QString file = {}, EffectKey effect = {});
    /// As Effects::undoChanges().
    Task<QStringList> undoChanges(EffectKey effect, int firstStep);

    /// Names the files within a command's reach that the last snapshot could not keep; empty if there are
    /// none.
    [[nodiscard]] QString unkeptWarning(Touches scope, const QString &file) const;
    /// Puts that in the timeline, unless it was the last thing said.
    void noteUnkept(Touches scope, const QString &file, const EffectKey &effect);

private:
    QList<ChangedPath> planUndo(const EffectKey &effect, int firstStep);
    void record(ChangedBy by, Touches scope, const QList<FileChange> &changes, const EffectKey &effect);
    [[nodiscard]] QStringList newUnseenLinks(const FileChange &change) const;

    RunContext &m_run;
    Scanner m_scanner;
    QString m_lastUnkept;
};

FilesEvent describeSnapshot(ChangedBy by, const QList<FileChange> &changes);

} // namespace reins
