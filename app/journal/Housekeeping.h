#pragma once

#include "journal/Journal.h"
#include "util/Result.h"

namespace reins {

inline constexpr int longestRunName = 200;

Result<> nameRun(Journal &journal, const QString &run, const QString &name);

/// Takes the run out of the journal, with its memories of steps and pages and every file version that no
/// other run has. Its workspace, its forks and its agent's notes stay. A running run is refused.
Result<> removeRun(Journal &journal, const QString &run);

/// Gives the journal's unused pages back to the file system, and says by how many bytes it shrank.
qint64 shrinkJournal(Journal &journal);

} // namespace reins
