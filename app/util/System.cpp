#include "util/System.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

#include <cstdio>
#include <ctime>
#include <limits>

#include <dirent.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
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

QDateTime currentTimeWithOffset()
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const std::time_t seconds = now.toSecsSinceEpoch();
    std::tm local{};
    localtime_r(&seconds, &local);
    return now.toOffsetFromUtc(static_cast<int>(local.tm_gmtoff));
}

bool syncToDisk(const QFileDevice &file)
{
    return fsync(file.handle()) == 0;
}

static bool syncPath(const QString &path, int (*sync)(int))
{
    const int handle = open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    if (handle < 0)
        return false;
    const bool synced = sync(handle) == 0 || errno == EINVAL;
    close(handle);
    return synced;
}

bool syncFolder(const QString &path)
{
    return syncPath(path, fsync);
}

bool syncBytesOf(const QString &path)
{
    return syncPath(path, fdatasync);
}

qint64 freeBytesAt(const QString &path)
{
    struct statvfs disk = {};
    if (statvfs(QFile::encodeName(path).constData(), &disk) != 0 || disk.f_blocks == 0)
        return std::numeric_limits<qint64>::max();
    return qint64(disk.f_bavail) * qint64(disk.f_frsize);
}

qint64 bytesOnDisk(const QFileDevice &file)
{
    struct stat status = {};
    return fstat(file.handle(), &status) == 0 ? status.st_blocks * S_BLKSIZE : 0;
}

void punchHole(const QFileDevice &file, qint64 offset, qint64 length)
{
    if (length > 0)
        fallocate(file.handle(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, length);
}

bool copyFileBytes(const QFileDevice &from, const QFileDevice &to)
{
    constexpr size_t mostAtOnce = size_t{1} << 30;
    ssize_t copied = 1;
    while (copied > 0)
        copied = copy_file_range(from.handle(), nullptr, to.handle(), nullptr, mostAtOnce, 0);
    return copied == 0;
}

void sendWithoutDelayTo(int port)
{
    const std::unique_ptr<DIR, int (*)(DIR *)> handles(opendir("/proc/self/fd"), closedir);
    while (const dirent *entry = handles ? readdir(handles.get()) : nullptr) {
        bool isHandle = false;
        const int handle = QByteArrayView(static_cast<const char *>(entry->d_name)).toInt(&isHandle);
        // An IPv4 address has its port in the same place.
        sockaddr_in6 peer{};
        socklen_t size = sizeof peer;
        const int yes = 1;
        if (isHandle && getpeername(handle, reinterpret_cast<sockaddr *>(&peer), &size) == 0
            && ntohs(peer.sin6_port) == port)
            setsockopt(handle, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    }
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
