#pragma once

#include "agent/Strategy.h"

/// Native function calling: a reply's calls are run and answered, and a reply with none is the answer.
namespace reins::tools {

Strategy strategy();

} // namespace reins::tools
