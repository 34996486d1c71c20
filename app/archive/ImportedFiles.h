#pragma once

#include "archive/ExportBundle.h"

namespace reins {

/// Makes every snapshot of someone else's run safe to restore, now or by a later rewind or fork. A path that
/// leaves the workspace, passes through a link or enters a `.git` is refused. A link that points to such a
/// place is left out, and named in the result.
Result<QStringList> confineFiles(ExportBundle &bundle);

/// Writes the run's last snapshot into an empty folder.
Result<> unpackFiles(const ExportBundle &bundle, const QString &folder);

} // namespace reins
