#include "local/ServerLease.h"

#include "local/ModelFile.h"
#include "util/Tr.h"

namespace reins::local {

ServerLease::ServerLease(ServerPool &pool)
    : m_pool(pool)
{
}

Task<Result<Endpoint>> ServerLease::reach(Endpoint endpoint, Notice onLoading, std::stop_token stop)
{
    if (endpoint.local.file.isEmpty())
        co_return Result<Endpoint>(endpoint);
    if (!m_server || m_server->hasEnded()) {
        const Result<ServerPool::Lease> leased = m_pool.lease(endpoint.local);
        if (!leased)
            co_return Result<Endpoint>(failure(leased.error()));
        m_server = *leased;
        if (!m_server->isLoaded() && onLoading)
            onLoading(Tr::tr("Loading %1…").arg(modelName(endpoint.local.file)));
    }
    // A call beside this one may replace the member meanwhile.
    const ServerPool::Lease server = m_server;
    const Result<> loaded = co_await server->waitUntilLoaded(stop);
    co_return loaded ? Result<Endpoint>(server->endpoint()) : failure(loaded.error());
}

QString ServerLease::explain(const QString &message) const
{
    return m_server && m_server->hasEnded() ? m_server->whyEnded() : message;
}

} // namespace reins::local
