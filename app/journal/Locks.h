#pragma once

#include <QLockFile>

namespace reins {

/// Whether a living process holds the QLockFile at a path. Asking writes nothing, and keeps nobody out.
bool isLockHeld(const QString &path);

/// As QLockFile::tryLock(), but a dead process's lock never counts. QLockFile goes by what the file says,
/// which is nothing if its maker was killed while making it, and misleads if the process id is in use again.
bool takeLock(QLockFile &lock);

} // namespace reins
