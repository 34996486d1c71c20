#pragma once

#include "util/Result.h"

class QDateTime;
class QFileDevice;

namespace reins {

// What Reins needs of the operating system, where Qt has no call for it.

/// What runs a shell command, after `-c`.
QString shellProgram();
qint64 installedMemoryBytes();
/// The local time, in the zone that Qt last found. QDateTime would check the zone's file several times for
/// it.
QDateTime currentTimeWithOffset();
/// Returns once what was written has reached the disk.
bool syncToDisk(const QFileDevice &file);
/// The same for the names in a folder.
bool syncFolder(const QString &path);
/// The same for a file's bytes, without its times. QFile would look those up, which makes Linux renew them at
/// the next write.
bool syncBytesOf(const QString &path);
/// What may still be written to the disk that holds a path.
qint64 freeBytesAt(const QString &path);
/// What a file takes of its disk, which is less than its size if it has holes.
qint64 bytesOnDisk(const QFileDevice &file);
/// Gives a part of a file back to the file system, if that can take it. The part then reads as zeros.
void punchHole(const QFileDevice &file, qint64 offset, qint64 length);
/// Copies within the kernel, which shares the blocks where the file system has reflinks.
bool copyFileBytes(const QFileDevice &from, const QFileDevice &to);
/// Sets TCP_NODELAY on each of this process's connections to a port, which also sends what they hold back.
void sendWithoutDelayTo(int port);

// A lock lasts until its file is closed.

/// Waits while the file is locked exclusively.
bool lockShared(const QFileDevice &file);
bool tryLockExclusively(const QFileDevice &file);

/// Moves a file or folder in one step. Whatever was in its way takes its old name. A failure is the system's
/// reason.
Result<> moveOrSwap(const QString &from, const QString &to);

} // namespace reins
