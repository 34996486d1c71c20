#pragma once

#include "llm/Protocol.h"

namespace reins::chat_completions {

/// OpenAI's Chat Completions, which nearly every server speaks.
Protocol protocol();

} // namespace reins::chat_completions
