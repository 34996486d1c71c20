#pragma once

#include "core/Effects.h"

namespace reins::autogpt {

/// What stays the same from step to step. In a small window the commands lose their descriptions.
QList<Section> systemSections(const Effects &effects, const AgentProfile &agent, int window);

/// What changes with every step, and so comes last.
QList<Section> closingSections(const Effects &effects, const Situation &situation);

} // namespace reins::autogpt
