#pragma once

#include "chat/Chat.h"

namespace reins {

/// A reply as text to edit: its words, and then each tool call as a line "===== call NAME" and its arguments.
QString replyToText(const ChatReply &reply);

/// The reply that an edit of replyToText(original) describes. For one written by hand, the original is empty.
ChatReply replyFromText(const QString &text, const ChatReply &original);

/// Tells the user how to write a call in answer to this request. Empty if it offers no tools.
QString callHint(const ChatRequest &request, const ChatReply &original);

} // namespace reins
