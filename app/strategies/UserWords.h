#pragma once

#include "agent/Strategy.h"

namespace reins {

/// Whether a section of the history is something that the user said. It is never summarised or cut.
bool isUsersWords(const Section &section);

/// The user's words from steps that have left the history, oldest first.
QList<Section> keptWords(const AgentState &state);
void keepWordsOf(const QList<Message> &leaving, AgentState &state);

/// Makes room by leaving out the oldest thing that the user said, and tells them. False if there is only the
/// latest.
bool dropOldestWords(Effects &effects, AgentState &state);

} // namespace reins
