#pragma once

#include "chat/Chat.h"

namespace reins {

class ServerError;

/// Changes the request's dialect so that it goes without what the server has refused, and says what has
/// changed. Empty when no change would help.
QString adaptToRefusal(ChatRequest &request, const ServerError &error);

} // namespace reins
