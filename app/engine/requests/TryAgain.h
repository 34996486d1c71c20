#pragma once

#include "engine/Engine.h"

namespace reins {

inline constexpr int mostTriesAtOnce = 20;

/// A request to send outside its run.
struct RepeatedRequest
{
    RunOptions options;
    Secrets secrets;
    ChatRequest request;
    /// May differ from the request's.
    QString model;
};

/// See Engine::tryRequest().
Task<Result<ReplyEvent>> tryAgain(EngineThread *host, QString dataFolder, RepeatedRequest repeated,
                                  std::stop_token stop);

} // namespace reins
