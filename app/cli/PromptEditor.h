#pragma once

#include "cli/HeldRequestText.h"
#include "util/Async.h"
#include "util/Result.h"

namespace reins::cli {

/// Opens the request in $EDITOR, and gives it back as saved. An edit that cannot be used stays in its file,
/// which the failure names.
Task<Result<ChatRequest>> editRequest(const ChatRequest &request, std::stop_token stop);

/// The same, with lines for how long the edit lasts and who replies.
Task<Result<RequestVerdict>> editHeldRequest(const ChatRequest &request, std::stop_token stop);

/// The same for a reply to the request, which is empty if it is to be written by hand.
Task<Result<ChatReply>> editReply(const ChatReply &reply, const ChatRequest &request, std::stop_token stop);

/// The same for a graph's plan, as JSON.
Task<Result<QJsonObject>> editPlan(const QJsonObject &plan, std::stop_token stop);

} // namespace reins::cli
