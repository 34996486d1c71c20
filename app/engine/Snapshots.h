#pragma once

#include "engine/RunContext.h"
#include "workspace/Scanner.h"

namespace reins {

/// Journals how a run's workspace changes.
class Snapshots
{
public:
    enum class By : quint8 { User, Agent };

    explicit Snapshots(RunContext &run);

    /// Records what has changed in one file or in all. Throws Halt if the workspace has gone.
    /// One at a time: commands that change the workspace must not run side by side.
    Task<> take(By by, Touches scope, QString file = {}, QString effect = {});
    /// As Effects::undoChanges().
    Task<QStringList> undoChanges(QString effect, int firstStep);

private:
    QList<ChangedPath> planUndo(const QString &effect, int firstStep);
    void record(By by, Touches scope, const QList<FileChange> &changes, const QString &effect);
    [[nodiscard]] QStringList newUnseenLinks(const FileChange &change) const;

    RunContext &m_run;
    Scanner m_scanner;
};

} // namespace reins
