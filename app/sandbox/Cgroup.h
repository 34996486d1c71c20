#pragma once

#include <QString>

#include <memory>

namespace reins {

/// A control group of version 2 for one run's code. The kernel then keeps its limits at every moment, where
/// the Watchdog can only look now and then.
class Cgroup
{
public:
    /// Beside that of Reins, if the user has been delegated the group around both, as in a systemd user
    /// session. Null otherwise.
    static std::unique_ptr<Cgroup> make(qint64 memoryBytes, int mostTasks);
    /// The same within a given group.
    static std::unique_ptr<Cgroup> makeIn(const QString &parent, qint64 memoryBytes, int mostTasks);
    explicit Cgroup(QString folder)
        : m_folder(std::move(folder))
    {
    }
    ~Cgroup();
    Q_DISABLE_COPY_MOVE(Cgroup)

    /// A process joins by writing 0 to it.
    [[nodiscard]] QString processFile() const { return m_folder + "/cgroup.procs"; }
    /// How many processes the kernel has killed for the limit on memory.
    [[nodiscard]] int memoryKills() const;

private:
    QString m_folder;
};

} // namespace reins
