#pragma once

#include "ui/timeline/TimelineEntry.h"

namespace reins {

/// The row for a note about a plan or one of its nodes.
TimelineEntry graphNoteEntry(const Note &note);

} // namespace reins
