#pragma once

#include "ui/timeline/TimelineEntry.h"

namespace reins {

// The rows of `react` and `meta`.

/// Words a command's row as an action and its observation.
void showAsAction(TimelineEntry &command);
/// The row for a note about an episode.
TimelineEntry episodeEntry(const Note &note);

} // namespace reins
