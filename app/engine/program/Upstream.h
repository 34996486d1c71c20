#pragma once

#include "engine/run/RunContext.h"
#include "http/HttpPool.h"
#include "local/ServerLease.h"
#include "recorder/LoopbackServer.h"

namespace reins {

/// The way from another program to its model server. A program with the user's rights keeps its own servers
/// and credentials. One in the sandbox gets the run's server, and Reins adds the key.
class Upstream
{
public:
    Upstream(RunContext &run, local::ServerPool &localServers);

    /// The response goes into the pipe as it arrives.
    Task<RelayedReply> relay(IncomingRequest request, std::shared_ptr<ReplyPipe> pipe);
    /// It goes on if the client gives up, and ends if the run is stopped.
    Task<RelayedReply> fetch(IncomingRequest request);
    /// For a request that is no model call. The user's key is lent only to those that cost nothing.
    Task<> passSideCall(IncomingRequest request, std::shared_ptr<ReplyPipe> pipe);

private:
    RunContext &m_run;
    local::ServerLease m_localServer;
    HttpPool m_pool;
};

} // namespace reins
