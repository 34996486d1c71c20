#pragma once

#include "ui/timeline/TimelineEntry.h"

namespace reins {

/// Lists the paths of a Files event in its command's row, above the link to their diffs.
void addChanges(TimelineEntry &command, const Event &files);
/// From the Message event that tells the agent of a rewind.
TimelineEntry rewindEntry(const Event &message);
/// From a fork's first Run event.
TimelineEntry forkEntry(const Event &start);

} // namespace reins
