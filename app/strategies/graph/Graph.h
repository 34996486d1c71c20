#pragma once

#include "agent/Strategy.h"

namespace reins::graph {

/// Plans the whole instruction as a graph of commands in one step, and runs it in the next.
Strategy strategy();

} // namespace reins::graph
