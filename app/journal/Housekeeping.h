#pragma once

#include "journal/Journal.h"
#include "util/Result.h"

namespace reins {

inline constexpr int longestRunName = 200;

Result<> nameRun(Journal &journal, const QString &run, const QString &name);

/// Takes the run and its notes out of the journal, and leaves the rest of it to sweepJournal(). Its workspace
/// and its forks stay. A running run is refused.
Result<> removeRun(Journal &journal, const QString &run);

} // namespace reins
