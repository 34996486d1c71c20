#pragma once

#include "llm/Protocol.h"

namespace reins::responses {

/// OpenAI's Responses API.
Protocol protocol();

} // namespace reins::responses
