#pragma once

#include "core/Strategy.h"

namespace reins::meta {

/// Shell episodes, each judged; what a failed one teaches goes into the prompt of the next.
Task<StepOutcome> step(Effects &effects, AgentState &state);
bool offers(const QString &command);

} // namespace reins::meta
