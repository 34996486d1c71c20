#pragma once

#include "llm/Protocol.h"

namespace reins {

/// OpenAI's Responses API.
const Protocol &responsesProtocol();

} // namespace reins
