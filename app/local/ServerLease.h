#pragma once

#include "local/ServerPool.h"

namespace reins::local {

/// Holds a local model's server for one run or one call, and starts another if that one has ended.
class ServerLease
{
public:
    using Notice = std::function<void(const QString &text)>;

    explicit ServerLease(ServerPool &pool);

    /// Where to send a call. For a local model, that is its server once the model has loaded; any other
    /// endpoint comes back as it is.
    Task<Result<Endpoint>> reach(Endpoint endpoint, Notice onLoading, std::stop_token stop);

    /// The message of a failed call, or a better one if the server has ended.
    [[nodiscard]] QString explain(const QString &message) const;

private:
    ServerPool &m_pool;
    ServerPool::Lease m_server;
};

} // namespace reins::local
