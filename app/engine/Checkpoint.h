#pragma once

#include "core/Event.h"
#include "core/Strategy.h"

namespace reins {

StateChange describeChange(const AgentState &before, const AgentState &after);

void applyChange(AgentState &state, const StateChange &change);

} // namespace reins
