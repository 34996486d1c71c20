#include "workspace/WorkspaceLock.h"

#include "workspace/Paths.h"

#include <QFile>
#include <QRandomGenerator>
#include <QThread>

#include <fcntl.h>
#include <unistd.h>

namespace reins {

// A folder can only be opened for reading, and so takes only read locks. Each run puts one on the first byte
// of its workspace and on the second byte of every folder above, and then looks for the locks of others.
// Unlike flock(), this is in no other program's way.
constexpr off_t workspaceByte = 0;
constexpr off_t aboveWorkspaceByte = 1;

static struct flock byteRange(short type, off_t first, off_t count)
{
    return {.l_type = type, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
}

std::unique_ptr<WorkspaceLock> WorkspaceLock::take(const QString &folder)
{
    // Two that begin at the same moment each see the other.
    constexpr int mostTries = 4;
    for (int tries = 0; tries < mostTries; ++tries) {
        if (auto lock = std::make_unique<WorkspaceLock>(); lock->claim(folder))
            return lock;
        QThread::usleep(QRandomGenerator::global()->bounded(5000));
    }
    return nullptr;
}

bool WorkspaceLock::claim(const QString &folder)
{
    for (const QString &path : QStringList(folder) + foldersAbove(folder)) {
        const int handle = open(QFile::encodeName(path).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (handle < 0)
            continue;
        m_handles.append(handle);
        struct flock mine = byteRange(F_RDLCK, path == folder ? workspaceByte : aboveWorkspaceByte, 1);
        struct flock others = byteRange(F_WRLCK, workspaceByte, path == folder ? 2 : 1);
        if (fcntl(handle, F_OFD_SETLK, &mine) == 0 && fcntl(handle, F_OFD_GETLK, &others) == 0
            && others.l_type != F_UNLCK)
            return false;
    }
    return true;
}

WorkspaceLock::~WorkspaceLock()
{
    for (const int handle : std::as_const(m_handles)) {
        // Closing alone would leave the lock to a child that has just been forked.
        struct flock all = byteRange(F_UNLCK, 0, 0);
        fcntl(handle, F_OFD_SETLK, &all);
        close(handle);
    }
}

} // namespace reins
