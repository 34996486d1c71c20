#pragma once

#include "journal/Journal.h"

namespace reins {

/// Deletes what deleted runs left in the journal, and every file content that no run has any more. It works
/// in many small transactions, so it holds up no run and needs little free space, and whatever an interrupted
/// sweep left goes with the next. Gives the bytes that were freed.
qint64 sweepJournal(Journal &journal);

/// Gives the database's unused pages back to the file system.
void releaseFreePages(Database &database);

} // namespace reins
