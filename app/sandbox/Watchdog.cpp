#include "sandbox/Watchdog.h"

#include "sandbox/ProcessTree.h"
#include "util/System.h"
#include "util/Tr.h"

#include <QThread>

namespace reins {

constexpr qint64 bytesInMebibyte = qint64{1024} * 1024;

TotalLimits TotalLimits::of(const SandboxPolicy &policy)
{
    // A parallel build has several processes for each core.
    const int usualProcesses = std::max(256, 8 * QThread::idealThreadCount());
    return {.memoryBytes = policy.memoryLimitMiB > 0 ? policy.memoryLimitMiB * bytesInMebibyte
                                                     : installedMemoryBytes() / 2,
            .processes = policy.processLimit > 0 ? policy.processLimit : usualProcesses,
            .diskReserveBytes = policy.diskReserveMiB * bytesInMebibyte};
}

QString TotalLimits::memoryReason() const
{
    return Tr::
        tr("Stopped, because the run's code used more than its limit of %1 MiB of memory (--memory-limit).")
            .arg(memoryBytes / bytesInMebibyte);
}

Watchdog::Watchdog(const TotalLimits &limits, QStringList folders)
    : m_limits(limits)
    , m_folders(std::move(folders))
    , m_thread(std::bind_front(&Watchdog::patrol, this))
{
}

void Watchdog::watch(const std::shared_ptr<RunningJob> &job)
{
    // On a disk that is nearly full already, code may still write a little.
    constexpr qint64 allowance = 64 * bytesInMebibyte;
    QList<qint64> floors;
    for (const QString &folder : std::as_const(m_folders))
        floors.append(std::min(m_limits.diskReserveBytes, freeBytesAt(folder) - allowance));
    const std::scoped_lock lock(m_mutex);
    m_floors = floors;
    m_jobs.append(job);
    m_changed.notify_all();
}

void Watchdog::patrol(const std::stop_token &stop)
{
    for (std::unique_lock lock(m_mutex);
         m_changed.wait(lock, stop, [this] { return !m_jobs.isEmpty(); }) && !stop.stop_requested();) {
        m_changed.wait_for(lock, stop, std::chrono::milliseconds(100), [] { return false; });
        Jobs jobs;
        m_jobs.removeIf([&jobs](const std::weak_ptr<RunningJob> &watched) {
            const std::shared_ptr<RunningJob> job = watched.lock();
            if (!job || job->state() == RunningJob::State::Ended)
                return true;
            jobs.append(job);
            return false;
        });
        if (jobs.isEmpty())
            continue;
        lock.unlock();
        checkProcesses(jobs);
        checkDisks(jobs);
        lock.lock();
    }
}

void Watchdog::checkProcesses(const Jobs &jobs) const
{
    const qsizetype runaway = qsizetype{4} * m_limits.processes;
    QList<QList<int>> trees;
    QList<int> all;
    for (const std::shared_ptr<RunningJob> &job : jobs) {
        trees.append(descendantsOf(job->keeper(), runaway));
        all += trees.last();
    }
    const auto largestBy = [&](const auto &measure) {
        return jobs.at(std::ranges::max_element(trees, {}, measure) - trees.begin());
    };
    if (all.size() > m_limits.processes) {
        const std::shared_ptr<RunningJob> job = largestBy(&QList<int>::size);
        job->end(
            Tr::tr(
                "Stopped, because the run's code had more than its limit of %1 processes (--process-limit).")
                .arg(m_limits.processes));
    } else if (memoryOf(all, false) > m_limits.memoryBytes && memoryOf(all, true) > m_limits.memoryBytes) {
        largestBy([](const QList<int> &tree) { return memoryOf(tree, false); })->end(m_limits.memoryReason());
    }
}

void Watchdog::checkDisks(const Jobs &jobs)
{
    std::unique_lock lock(m_mutex);
    for (qsizetype i = 0; i < m_floors.size(); ++i) {
        const qint64 free = freeBytesAt(m_folders.at(i));
        if (free >= m_floors.at(i))
            continue;
        // The latest job is the likeliest cause. If the disk goes on filling, the one before it is next.
        lock.unlock();
        jobs.last()->end(
            Tr::tr("Stopped, because the disk had less than its reserve of %1 MiB free (--disk-reserve).")
                .arg(m_limits.diskReserveBytes / bytesInMebibyte));
        lock.lock();
        m_floors[i] = std::min(free, freeBytesAt(m_folders.at(i))) - (16 * bytesInMebibyte);
        return;
    }
}

} // namespace reins
