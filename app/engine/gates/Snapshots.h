#pragma once

#include "engine/gates/SecretGuard.h"
#include "engine/rewind/SnapshotBatch.h"

namespace reins {

/// Journals how a run's workspace changes.
class Snapshots
{
public:
    Snapshots(RunContext &run, const SecretGuard &secrets);

    /// Records what has changed while the run was not running. In a large workspace this goes on in the
    /// background, and take() waits for it.
    Task<> begin();
    /// Breaks that off, and records what the run's processes have left. Await it before the run ends.
    Task<> end();

    /// Records what has changed in a named file's paths or in all. Throws Halt if the workspace has gone.
    /// One at a time: commands that change the workspace must not run side by side.
    Task<> take(ChangedBy by, Touches scope, QStringList paths = {}, EffectKey effect = {});
    [[nodiscard]] ScanFindings findings() const { return m_scanner.findings(); }

    /// Names the files within a command's reach that the last snapshot could not keep; empty if there are
    /// none.
    [[nodiscard]] QString unkeptWarning(Touches scope, const QString &path) const;
    /// Puts that in the timeline, unless it was the last thing said.
    void noteUnkept(Touches scope, const QString &path, const EffectKey &effect);
    /// Waits for a snapshot that begin() has left running, as take() does.
    Task<> awaitBackground();

private:
    Task<> scan(Authorship author, Touches scope, QStringList paths);
    Task<> scanInBackground(std::shared_ptr<Completion<bool>> done);
    void record(const Authorship &author, Touches scope, const QList<FileChange> &changes);
    [[nodiscard]] QStringList newUnseenLinks(const FileChange &change) const;

    RunContext &m_run;
    const SecretGuard &m_secrets;
    Scanner m_scanner;
    QString m_lastUnkept;
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_stopWithRun;
    std::optional<QFuture<bool>> m_background;
    std::exception_ptr m_backgroundFailure;
};

} // namespace reins
