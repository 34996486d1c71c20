#pragma once

#include "core/Strategy.h"

namespace reins {

/// What takes one state to the next, as the fields of a Checkpoint event.
QJsonObject describeChange(const AgentState &before, const AgentState &after);

void applyChange(AgentState &state, const QJsonObject &change);

} // namespace reins
