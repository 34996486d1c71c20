#pragma once

#include "options/RunOptions.h"
#include "sandbox/RunningJob.h"

namespace reins {

/// The limits on all of a run's code together, with the usual figure for each that is not set.
struct TotalLimits
{
    static TotalLimits of(const SandboxPolicy &policy);

    /// For the kernel, which counts threads too.
    [[nodiscard]] int mostTasks() const { return 16 * processes; }
    [[nodiscard]] QString memoryReason() const;

    qint64 memoryBytes = 0;
    int processes = 0;
    qint64 diskReserveBytes = 0;
};

/// Looks at the jobs ten times a second, and ends the one that takes them past a limit.
class Watchdog
{
public:
    /// The folders are on the disks that the code writes to.
    Watchdog(const TotalLimits &limits, QStringList folders);

    void watch(const std::shared_ptr<RunningJob> &job);

private:
    using Jobs = QList<std::shared_ptr<RunningJob>>;

    void patrol(const std::stop_token &stop);
    void checkProcesses(const Jobs &jobs) const;
    void checkDisks(const Jobs &jobs);

    TotalLimits m_limits;
    QStringList m_folders;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    QList<std::weak_ptr<RunningJob>> m_jobs;
    /// For each folder, the free bytes below which code is stopped.
    QList<qint64> m_floors;
    std::jthread m_thread;
};

} // namespace reins
