#pragma once

#include "llm/Protocol.h"

namespace reins {

/// OpenAI's Chat Completions, which nearly every server speaks.
const Protocol &chatCompletionsProtocol();

} // namespace reins
