#pragma once

#include "core/Effects.h"

namespace reins {

/// Shortens the longest messages until the history fits, or nothing more can be gained. No message is
/// removed, so each call keeps its result, and a call's arguments stay a JSON object.
void cutHistory(const Effects &effects, QList<Message> &history, int room);

} // namespace reins
