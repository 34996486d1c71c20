#pragma once

#include "llm/Protocol.h"

namespace reins::messages {

/// Anthropic's Messages API.
Protocol protocol();

} // namespace reins::messages
