#pragma once

#include "journal/Journal.h"

namespace reins {

/// Frees what only removed runs had: their part of the journal and the store, and the Python packages of a
/// workspace that has no run left. Gives the bytes by which the journal and the store shrank. It blocks.
qint64 cleanUpAfterRemovedRuns(Journal &journal);

} // namespace reins
