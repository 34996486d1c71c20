#pragma once

#include "core/Chat.h"

/// The bytes of a request in each API. Use them through ChatRequest::body().
namespace reins {

QByteArray chatMessage(const Message &message);
QByteArray chatBody(const ChatRequest &request);

QByteArray responsesItems(const Message &message);
QByteArray responsesBody(const ChatRequest &request);

} // namespace reins
