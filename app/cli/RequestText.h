#pragma once

#include "chat/Chat.h"
#include "util/Result.h"

namespace reins::cli {

/// A request as text to edit. Its messages are divided by a row of equals signs longer than any in them, so
/// nothing needs escaping.
QString requestToText(const ChatRequest &request);

/// The request that an edit of requestToText(original) describes. Untouched messages keep their sections.
Result<ChatRequest> requestFromText(const QString &text, const ChatRequest &original);

} // namespace reins::cli
