#pragma once

#include "sandbox/Disarmer.h"
#include "sandbox/ProcessTable.h"
#include "workspace/Python.h"
#include "workspace/Workspace.h"

#include <mutex>

namespace reins {

class Cgroup;
class Planner;
class Watchdog;

/// Runs all of one run's code, under its policy. Jobs share a container for as long as they should see the
/// same files. When that changes, say because there is a new repository to guard, the next job gets a new
/// container in the same network, and the old one stays until its processes have ended.
///
/// Making one costs nothing. Its functions block, and are safe on any thread.
class Sandbox
{
public:
    Sandbox(Workspace workspace, SandboxPolicy policy, QString dataFolder);
    ~Sandbox();
    Q_DISABLE_COPY_MOVE(Sandbox)

    /// Tries to start a sandbox. A failure says why it cannot, and how to mend that.
    static Result<> probe();
    /// What probe() found wrong, the first time it was asked. Nothing when the policy turns the sandbox off.
    [[nodiscard]] QString problem() const;

    /// Call it before the first job. Otherwise the home folder and /tmp are in memory, and go with a
    /// container.
    void keepFilesIn(const QString &folder);
    void hideInKeptOutput(const Redactor &keys) { m_processes.hideWhenKeeping(keys); }
    /// For the jobs that follow. It does not block.
    void setPolicy(const SandboxPolicy &policy);
    [[nodiscard]] SandboxPolicy policy() const;
    [[nodiscard]] const Workspace &workspace() const { return m_workspace; }

    /// The interpreter that such a job gets: the chosen one, the project's own, or the system's with the
    /// packages that agents have installed.
    [[nodiscard]] Result<Python> python(const Job &job = {}) const;

    [[nodiscard]] Result<JobResult> run(const Job &job, const std::stop_token &stop);
    [[nodiscard]] const ProcessTable &processes() const { return m_processes; }
    /// Gives the port of this computer that leads to one which code serves.
    Result<quint16> expose(quint16 port);
    /// Ends every process. Gives what those in the background had added to git.
    GitGuard::Additions close(const QString &reason);

private:
    struct Room;

    Result<std::shared_ptr<Room>> roomFor(const Job &job, const SandboxPolicy &policy,
                                          const Result<Python> &python, const std::stop_token &stop);
    Result<> stageRepositories(Room &room, SandboxLayout &layout);
    Result<> startContainer(Room &room, std::optional<SandboxLayout> layout, bool isShared);
    void conclude(const std::shared_ptr<Room> &room, JobResult &result);
    void disarm(GitGuard::Additions &added);
    /// Of the rooms in which code has run since they were last disarmed.
    [[nodiscard]] QList<GitGuard> guardsInUse() const;

    Workspace m_workspace;
    QString m_dataFolder;
    QString m_keptFolder;
    mutable std::mutex m_policyMutex;
    SandboxPolicy m_policy;
    mutable std::once_flag m_probed;
    mutable QString m_problem;

    /// It guards what follows.
    std::mutex m_mutex;
    std::unique_ptr<Cgroup> m_cgroup;
    std::unique_ptr<Planner> m_planner;
    QList<std::shared_ptr<Room>> m_rooms;
    std::weak_ptr<Room> m_current;
    /// Those that have been reported as new.
    QStringList m_newRepositories;
    Disarmer m_disarmer;
    int m_memoryKills = 0;
    ProcessTable m_processes;
    std::unique_ptr<Watchdog> m_watchdog;
};

} // namespace reins
