#pragma once

#include "llm/Protocol.h"

namespace reins::messages {

/// Reads the events of the Messages API, or a whole message, into a reply.
std::unique_ptr<ChunkReader> makeBlockReader();

} // namespace reins::messages
