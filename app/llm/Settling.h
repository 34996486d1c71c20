#pragma once

#include "chat/Exchange.h"
#include "chat/Model.h"

namespace reins {

/// The exchange with this outcome and its cost. Where the server gave no usage, it is our own count.
Exchange settled(Exchange exchange, ChatResult result, const ModelInfo &model);
/// The same for a reply that broke off. The server's figures, if it gave any, are from before most of it.
Exchange settledPart(const ChatRequest &request, ChatReply part, const ModelInfo &model);

} // namespace reins
