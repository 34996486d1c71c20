#pragma once

#include "chat/Model.h"
#include "events/EventPayloads.h"
#include "recorder/Forwarding.h"
#include "recorder/Routes.h"

namespace reins {

/// Nothing for a request that is no model call, such as one for /models.
std::optional<Api> apiOfCall(const IncomingRequest &request, const Routes &routes);

/// With labels and token counts, as the inspector needs them.
ChatRequest labelledAndCounted(ChatRequest request, const QString &encoding);

/// With its cost. The failure says what the server answered instead.
Result<ReplyEvent> readRelayedReply(const ChatRequest &request, const RelayedReply &relayed,
                                    const ModelInfo &model);

} // namespace reins
