#pragma once

#include "journal/Journal.h"

namespace reins {

/// Makes a fork's row, with its own copy of its parent's events, snapshots and memories up to the end of the
/// fork's step, which is event `lastSeq`. Only file contents are shared. Call it in a transaction.
void copyFromParent(Journal &journal, const RunSummary &fork, qint64 lastSeq);

} // namespace reins
