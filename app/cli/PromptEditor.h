#pragma once

#include "core/Async.h"
#include "core/Chat.h"
#include "core/Result.h"

namespace reins::cli {

/// Opens the request in $EDITOR, and gives it back as saved. An edit that cannot be used stays in its file,
/// which the failure names.
Task<Result<ChatRequest>> editRequest(ChatRequest request, std::stop_token stop);

/// The same for a graph's plan, as JSON.
Task<Result<QJsonObject>> editPlan(const QJsonObject &plan, std::stop_token stop);

} // namespace reins::cli
