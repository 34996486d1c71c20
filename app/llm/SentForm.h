#pragma once

#include "chat/Chat.h"

namespace reins {

/// The request without what its dialect rules out in any API: refused tools, stale reasoning, and pictures
/// that the model cannot take, for each of which it gets a line of text. Its effort is the one to send, if
/// any.
ChatRequest sentForm(ChatRequest request);

/// The value for Dialect::staleReasoning that takes all the signed reasoning out of a request. Empty if it
/// has none.
QString digestOfLastReasoning(const ChatRequest &request);

} // namespace reins
