#pragma once

#include "options/RunOptions.h"
#include "workspace/GitGuard.h"
#include "workspace/Process.h"
#include "workspace/Python.h"
#include "workspace/Workspace.h"

#include <mutex>

namespace reins {

/// A program to run in the workspace.
struct Job
{
    /// The program, by its full path, and its arguments.
    QStringList command;
    QByteArray input;
    /// Further folders for this job alone. One takes the place of the policy's mount at the same target.
    QList<Mount> mounts;
    /// The user has been told that the sandbox cannot start, and has approved this job all the same.
    bool approvedOutside = false;
    /// For each stream. Past this, the middle is left out.
    qsizetype outputBytes = 32LL * 1024;
};

struct JobResult
{
    ProcessResult process;
    bool sandboxed = true;
    GitGuard::Additions git;

    /// What it did to git, in words for the model and the user. Empty if nothing.
    [[nodiscard]] QString remarkOnGit() const;
};

/// Runs code under a run's policy. Making one costs nothing. Its functions block, and are safe on any thread.
class Sandbox
{
public:
    Sandbox(Workspace workspace, SandboxPolicy policy, QString dataFolder);

    /// Tries to start a sandbox. A failure says why it cannot, and how to mend that.
    static Result<> probe();
    /// What probe() found wrong, the first time it was asked. Nothing when the policy turns the sandbox off.
    [[nodiscard]] QString problem() const;

    /// The interpreter that code gets, with the packages that agents have installed.
    [[nodiscard]] Result<Python> python() const;

    [[nodiscard]] Result<JobResult> run(const Job &job, const std::stop_token &stop) const;

    [[nodiscard]] const Workspace &workspace() const { return m_workspace; }
    [[nodiscard]] const SandboxPolicy &policy() const { return m_policy; }

private:
    [[nodiscard]] Result<QList<Mount>> grantedMounts() const;
    [[nodiscard]] Result<SandboxLayout> layoutFor(const Job &job, const Result<Python> &python,
                                                  const QString &scratch) const;
    [[nodiscard]] bool canOverlay() const;
    [[nodiscard]] QProcessEnvironment environment(bool sandboxed, const Result<Python> &python) const;

    Workspace m_workspace;
    SandboxPolicy m_policy;
    QString m_dataFolder;
    mutable std::once_flag m_probed;
    mutable QString m_problem;
    mutable std::once_flag m_overlayProbed;
    mutable bool m_canOverlay = false;
};

} // namespace reins
