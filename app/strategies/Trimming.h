#pragma once

#include "agent/Effects.h"

namespace reins {

/// Shortens the longest messages until the history fits, or nothing more can be gained. No message is
/// removed, so each call keeps its result, and a call's arguments stay a JSON object. The user's words stay
/// whole, and a page loses only its end.
void cutHistory(Effects &effects, QList<Message> &history, int room);

/// Says how much of a file's page the model gets. The rest then does not count as seen.
void notePageCut(Effects &effects, const PageSpan &shown);

} // namespace reins
