#pragma once

#include "engine/rewind/PathChange.h"
#include "journal/FileHistory.h"

namespace reins {

/// What makes a run's workspace as that of one of its forks, with the edits that the user has made since the
/// fork. `history` ends with the workspace's present state. It blocks.
Result<QList<PathChange>> changesToApplyFork(Journal &journal, const RunSummary &run,
                                             const FileHistory &history, const RewindTarget &target);

} // namespace reins
