#pragma once

#include "chat/Chat.h"
#include "events/Event.h"

namespace reins {

/// A request of a run, with what came of it.
struct PastRequest
{
    QString run;
    int step = 1;
    QString title;
    /// As it was sent.
    ChatRequest request;
    int contextWindow = 0;
    /// See RequestRow.
    double tokenScale = 1;
    std::optional<ReplyEvent> reply;
};

} // namespace reins
