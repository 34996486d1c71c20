#pragma once

#include "llm/Protocol.h"

namespace reins::chat_completions {

/// Reads the first choice of a Chat Completions reply.
std::unique_ptr<ChunkReader> makeChoiceReader();

} // namespace reins::chat_completions
