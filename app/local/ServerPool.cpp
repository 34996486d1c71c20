#include "local/ServerPool.h"

#include "local/Install.h"
#include "local/ModelFile.h"

#include <QFileInfo>

namespace reins::local {

ServerPool::ServerPool(QString dataFolder, std::chrono::milliseconds idleTime)
    : m_dataFolder(std::move(dataFolder))
{
    QObject::connect(&m_idleTimer, &QTimer::timeout, &m_idleTimer, [this] { endIdleServers(); });
    m_idleTimer.start(idleTime);
}

Result<ServerPool::Lease> ServerPool::lease(LocalModel model)
{
    const Result<ModelInfo> info = describeModel(model);
    if (!info)
        return failure(info.error());
    model = {QFileInfo(model.file).absoluteFilePath(), info->contextWindow};
    for (Entry &entry : m_entries) {
        if (entry.server->model() == model && !entry.server->hasEnded()) {
            entry.usedLately = true;
            return entry.server;
        }
    }
    const Result<QString> program = findLlamaServer(m_dataFolder);
    if (!program)
        return failure(program.error());
    std::erase_if(m_entries, [](const Entry &entry) { return entry.server.use_count() == 1; });
    m_entries.push_back({std::make_shared<LlamaServer>(*program, model)});
    return m_entries.back().server;
}

void ServerPool::endIdleServers()
{
    std::erase_if(m_entries,
                  [](const Entry &entry) { return entry.server.use_count() == 1 && !entry.usedLately; });
    for (Entry &entry : m_entries)
        entry.usedLately = entry.server.use_count() > 1;
}

} // namespace reins::local
