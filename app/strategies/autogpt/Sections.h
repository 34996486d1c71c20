#pragma once

#include "core/Effects.h"

namespace reins::autogpt {

/// What stays the same from step to step. In a small window the commands lose their descriptions.
QList<Section> systemSections(const Effects &effects, const AgentProfile &agent, int window);

/// The task in the user's own words, since drafted goals can lose a detail of it.
Section taskSection(const Effects &effects);

/// The workspace, and what code may reach.
Section resourcesSection(const Effects &effects);
/// The time, and the steps and money left.
QList<Section> situationSections(const Effects &effects, const Situation &situation);

/// What changes with every step, and so comes last.
QList<Section> closingSections(const Effects &effects, const Situation &situation);

} // namespace reins::autogpt
