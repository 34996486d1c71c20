#pragma once

#include <QList>
#include <QString>

#include <memory>

namespace reins {

/// Keeps other runs and rewinds out of a folder, out of the folders in it, and out of those around it,
/// whichever data folder they use. It writes nothing, and ends with its process.
class WorkspaceLock
{
public:
    /// Null while another is working there. The folder is absolute, with links resolved.
    static std::unique_ptr<WorkspaceLock> take(const QString &folder);

    WorkspaceLock() = default;
    ~WorkspaceLock();
    Q_DISABLE_COPY_MOVE(WorkspaceLock)

private:
    bool claim(const QString &folder);

    QList<int> m_handles;
};

} // namespace reins
