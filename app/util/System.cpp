#include "util/System.h"

#include <QFile>
#include <QFileInfo>

#include <cstdio>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace reins {

QString shellProgram()
{
    return QFileInfo::exists("/bin/bash") ? QString("/bin/bash") : QString("/bin/sh");
}

qint64 installedMemoryBytes()
{
    return qint64{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
}

bool syncToDisk(const QFileDevice &file)
{
    return fsync(file.handle()) == 0;
}

bool lockShared(const QFileDevice &file)
{
    return flock(file.handle(), LOCK_SH) == 0;
}

bool tryLockExclusively(const QFileDevice &file)
{
    return flock(file.handle(), LOCK_EX | LOCK_NB) == 0;
}

Result<> moveOrSwap(const QString &from, const QString &to)
{
    const QByteArray source = QFile::encodeName(from);
    const QByteArray target = QFile::encodeName(to);
    const unsigned manner = QFileInfo::exists(to) ? RENAME_EXCHANGE : 0;
    if (renameat2(AT_FDCWD, source.constData(), AT_FDCWD, target.constData(), manner) != 0)
        return failure(qt_error_string());
    return {};
}

} // namespace reins
