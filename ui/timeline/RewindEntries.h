#pragma once

#include "ui/timeline/TimelineEntry.h"

namespace reins {

/// Lists the paths of a Files event in its command's row, above the link to their diffs.
void addChanges(TimelineEntry &command, const Event &event, const FilesEvent &files);
/// From the message that tells the agent of a rewind.
TimelineEntry rewindEntry(const MessageEvent &message, qint64 seq);
/// From a fork's first Run event.
TimelineEntry forkEntry(const RunEvent &start);

} // namespace reins
