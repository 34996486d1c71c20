#pragma once

#include "chat/Message.h"
#include "util/OrderedJson.h"

namespace reins::messages {

/// A message as a list of content blocks. A tool's result is one block, for a message of the user's.
OrderedJson blocksOf(const Message &message);
/// The same, or a string where that will do.
OrderedJson contentOf(const Message &message);
/// Adds a message of a request. Each result in it becomes a message of its own.
void appendMessage(QList<Message> &messages, QJsonObject message);

} // namespace reins::messages
