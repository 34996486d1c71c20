#pragma once

#include "agent/Strategy.h"

namespace reins::meta {

/// Shell episodes, each judged; what a failed one teaches goes into the prompt of the next.
Strategy strategy();

} // namespace reins::meta
