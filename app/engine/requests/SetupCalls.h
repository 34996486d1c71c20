#pragma once

#include "llm/ChatClient.h"
#include "local/ServerLease.h"
#include "options/RunOptions.h"

namespace reins {

/// A model that is spoken to before there is a run to journal the calls in.
struct SetupModel
{
    ChatClient *client = nullptr;
    Endpoint endpoint;
    QString name;
    QString dataFolder;
    std::stop_token stop;
    local::ServerPool *localServers = nullptr;
};

Task<Result<>> testModel(SetupModel model);
Task<Result<AgentProfile>> draftAgentWith(SetupModel model, QString task);

} // namespace reins
