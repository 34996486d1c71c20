#pragma once

#include "chat/Model.h"
#include "util/Result.h"

namespace reins {

/// A line for a POSIX shell that posts the request's exact bytes to the endpoint. The key is read from an
/// environment variable; the endpoint's own is not used.
Result<QString> curlLine(Endpoint endpoint, const ChatRequest &request);

} // namespace reins
