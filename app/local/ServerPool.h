#pragma once

#include "local/LlamaServer.h"

#include <QTimer>

namespace reins::local {

/// The servers of one engine. Those who want the same file and window share one. A server that nobody holds
/// stays for the next run, until it has been idle for a while or its memory is wanted for another.
class ServerPool
{
public:
    using Lease = std::shared_ptr<LlamaServer>;

    explicit ServerPool(QString dataFolder, std::chrono::milliseconds idleTime = std::chrono::minutes(10));

    /// The server may still be loading.
    Result<Lease> lease(LocalModel model);

private:
    struct Entry
    {
        Lease server;
        bool usedLately = true;
    };

    void endIdleServers();

    QString m_dataFolder;
    std::vector<Entry> m_entries;
    QTimer m_idleTimer;
};

} // namespace reins::local
