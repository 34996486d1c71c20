#pragma once

#include "agent/Strategy.h"
#include "events/Event.h"

namespace reins {

StateChange describeChange(const AgentState &before, const AgentState &after);

void applyChange(AgentState &state, const StateChange &change);

} // namespace reins
