#pragma once

#include "sandbox/GitView.h"
#include "sandbox/Job.h"
#include "sandbox/Toolchains.h"
#include "util/ScratchFolder.h"
#include "workspace/Python.h"

namespace reins {

/// Works out what a job sees, and with which variables it starts. It blocks, and is for one thread at a time.
class Planner
{
public:
    Planner(const Workspace &workspace, QString dataFolder);

    /// `keptFolder` has the run's `home` and `tmp`, unless it is empty.
    Result<SandboxLayout> layoutFor(const Job &job, const SandboxPolicy &policy, const Result<Python> &python,
                                    const GitGuard &git, const QString &keptFolder);
    [[nodiscard]] QProcessEnvironment environmentFor(const Job &job, const SandboxPolicy &policy,
                                                     const Result<Python> &python, bool sandboxed) const;
    /// The overlays of each container need folders of their own.
    void noteNewContainer() { ++m_containers; }

    /// Those that a job with access to git may commit to.
    [[nodiscard]] QList<RepositoryPlaces> repositories() const;

private:
    [[nodiscard]] Result<QList<Mount>> grantedMounts(const QStringList &folders, Mount::Kind kind) const;
    bool canOverlay();

    Workspace m_workspace;
    QString m_dataFolder;
    ScratchFolder m_scratch;
    Toolchains m_toolchains;
    GitView m_git;
    std::optional<bool> m_canOverlay;
    int m_containers = 0;
};

/// Runs nothing in it.
Result<ProcessResult> tryLayout(const SandboxLayout &layout);

/// Two layouts with the same one show the same files in the same way.
QByteArray fingerprintOf(SandboxLayout layout);

} // namespace reins
