#pragma once

#include "ui/timeline/TimelineEntry.h"

namespace reins {

// The rows of `react` and `meta`.

bool usesReact(const QString &strategy);

/// Puts into a step's row as much of its reply as has arrived.
void showPartialMove(TimelineEntry &step, const QString &reply);
/// Words a command's row as an action and its observation.
void showAsAction(TimelineEntry &command);
/// Gives nothing for a note that is not about an episode.
std::optional<TimelineEntry> episodeEntry(const Event &note);

} // namespace reins
