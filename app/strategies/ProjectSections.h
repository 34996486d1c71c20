#pragma once

#include "agent/Effects.h"

namespace reins {

/// The workspace, and what code may reach.
Section resourcesSection(const Effects &effects);

/// The user's AGENTS.md files as one section, cut to their share of a window of so many tokens; or none.
QList<Section> instructionSections(const Effects &effects, int window);

/// The system, the top files and the state of git, cut likewise.
Section workspaceSection(const Effects &effects, int window);

} // namespace reins
