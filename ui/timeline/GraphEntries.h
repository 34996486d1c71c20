#pragma once

#include "ui/timeline/TimelineEntry.h"

namespace reins {

/// The row for a note of the graph strategy, or nothing for any other note.
std::optional<TimelineEntry> graphNoteEntry(const Event &note);

} // namespace reins
