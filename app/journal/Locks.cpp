#include "journal/Locks.h"

#include "util/FolderLock.h"

#include <QFile>
#include <QFileInfo>

#include <cerrno>
#include <chrono>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace reins {

static int openForLocking(const QString &path)
{
    return open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
}

/// QLockFile holds the kernel's lock on its file too. Call this during a turn, when no file is half made.
static bool hasKernelLock(const QString &path)
{
    const int handle = openForLocking(path);
    if (handle < 0)
        return errno != ENOENT;
    const bool held = flock(handle, LOCK_SH | LOCK_NB) != 0;
    close(handle);
    return held;
}

bool isLockHeld(const QString &path)
{
    const FolderLock turn(QFileInfo(path).path());
    return hasKernelLock(path);
}

bool takeLock(QLockFile &lock)
{
    const FolderLock turn(QFileInfo(lock.fileName()).path());
    lock.setStaleLockTime(0);
    if (lock.tryLock(0))
        return true;
    if (lock.error() != QLockFile::LockFailedError || hasKernelLock(lock.fileName()))
        return false;
    // A holder that is letting go closes its file first, and is about to remove whatever has that name.
    if (lock.tryLock(std::chrono::milliseconds(500)))
        return true;
    return lock.removeStaleLockFile() && lock.tryLock(0);
}

} // namespace reins
