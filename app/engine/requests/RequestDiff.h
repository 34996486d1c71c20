#pragma once

#include "chat/Chat.h"

namespace reins {

/// The hunks of a unified diff, with a line for each section's label. Empty when the two read the same.
QString requestDiff(const ChatRequest &before, const ChatRequest &after);

} // namespace reins
