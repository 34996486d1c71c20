#pragma once

#include "agent/Effects.h"

namespace reins::autogpt {

/// What all runs have in common. In a tiny window the commands lose their descriptions.
QList<Section> commonSections(const Effects &effects, int window, bool withReasoning);
/// The name, role, goals and constraints.
QList<Section> agentSections(const Effects &effects, const AgentProfile &agent);

/// The task in the user's own words, since drafted goals can lose a detail of it.
Section taskSection(const Effects &effects);

/// The time, and the steps and money left.
QList<Section> situationSections(const Effects &effects, const Situation &situation);

/// What each step adds after what has happened.
QList<Section> closingSections(const Effects &effects, const Situation &situation);

} // namespace reins::autogpt
