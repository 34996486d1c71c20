#include "util/FolderLock.h"

#include <QFile>

#include <array>
#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace reins {

FolderLock::FolderLock(const QString &folder, Mode mode)
    : m_handle(open(QFile::encodeName(folder).constData(), O_RDONLY | O_CLOEXEC))
{
    constexpr std::array operations{LOCK_EX, LOCK_SH, LOCK_EX | LOCK_NB};
    do {
        m_held = flock(m_handle, operations.at(std::to_underlying(mode))) == 0;
    } while (!m_held && errno == EINTR);
}

FolderLock::~FolderLock()
{
    // Closing alone would leave the turn to a child that has just been forked.
    flock(m_handle, LOCK_UN);
    close(m_handle);
}

} // namespace reins
