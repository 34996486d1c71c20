#pragma once

#include "util/Result.h"

class QFileDevice;

namespace reins {

// What Reins needs of the operating system, where Qt has no call for it.

/// What runs a shell command, after `-c`.
QString shellProgram();
qint64 installedMemoryBytes();
/// Returns once what was written has reached the disk.
bool syncToDisk(const QFileDevice &file);

// A lock lasts until its file is closed.

/// Waits while the file is locked exclusively.
bool lockShared(const QFileDevice &file);
bool tryLockExclusively(const QFileDevice &file);

/// Moves a file or folder in one step. Whatever was in its way takes its old name. A failure is the system's
/// reason.
Result<> moveOrSwap(const QString &from, const QString &to);

} // namespace reins
