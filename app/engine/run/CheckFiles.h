#pragma once

#include "journal/Journal.h"

namespace reins {

/// A file that the user's check consists of, and that the agent changed.
struct ChangedCheckFile
{
    QString path;
    QString diff;
};

/// A check that passes proves little if the agent has rewritten it. Its files are the scripts that its
/// command names and what the usual test runners read. This decides only what the user is told.
QList<ChangedCheckFile> changedCheckFiles(Journal &journal, const QString &run, const QString &check,
                                          const QString &workspace);

} // namespace reins
