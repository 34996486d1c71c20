#pragma once

#include "events/Hold.h"

namespace reins::cli {

/// What the user wrote of a held request.
struct RequestVerdict
{
    ChatRequest request;
    EditScope scope = EditScope::Once;
    bool writesReply = false;
};

/// requestToText(), below the lines that say how long an edit lasts and who replies.
QString heldRequestToText(const ChatRequest &request);
/// An edited message keeps the sections that can still be told apart in it.
Result<RequestVerdict> heldRequestFromText(const QString &text, const ChatRequest &original);

} // namespace reins::cli
