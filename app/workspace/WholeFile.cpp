#include "workspace/WholeFile.h"

#include "workspace/Walk.h"

#include <QFile>
#include <QScopeGuard>
#include <QUuid>

#include <cerrno>
#include <cstdio>
#include <tuple>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace reins {

namespace {

constexpr QByteArrayView draftPrefix(".reins-draft-");
constexpr qsizetype draftIdLength = 32;

/// As far as the system allows it.
void inheritOwnerAndMode(int handle, const QByteArray &target, std::optional<int> mode)
{
    if (struct stat old = {}; stat(target.constData(), &old) == 0) {
        std::ignore = fchown(handle, old.st_uid, old.st_gid);
        mode = mode.value_or(int(old.st_mode & ACCESSPERMS));
    }
    if (mode)
        fchmod(handle, mode_t(*mode));
}

bool giveName(int handle, const QByteArray &path)
{
    const QByteArray unnamed = "/proc/self/fd/" + QByteArray::number(handle);
    return linkat(AT_FDCWD, unnamed.constData(), AT_FDCWD, path.constData(), AT_SYMLINK_FOLLOW) == 0;
}

} // namespace

Result<> writeWholeFile(const QString &path, const QByteArray &bytes, const WriteMode &manner)
{
    const QByteArray target = QFile::encodeName(path);
    const QByteArray folder = target.left(target.lastIndexOf('/') + 1);
    const QByteArray draft =
        folder + draftPrefix.toByteArray() + QUuid::createUuid().toByteArray(QUuid::Id128);

    // A file with no name goes with its process. Not every file system has them.
    int handle = open(folder.constData(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    const bool unnamed = handle >= 0;
    if (!unnamed)
        handle = open(draft.constData(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    if (handle < 0)
        return failure(qt_error_string(errno));
    const auto tidy = qScopeGuard([&] {
        unlink(draft.constData());
        close(handle);
    });
    flock(handle, LOCK_EX);
    inheritOwnerAndMode(handle, target, manner.mode);

    QFile file;
    if (!file.open(handle, QIODevice::WriteOnly | QIODevice::Unbuffered))
        return failure(file.errorString());
    if (file.write(bytes) != bytes.size() || (manner.synced && fdatasync(handle) != 0))
        return failure(qt_error_string(errno));
    if (unnamed && giveName(handle, target))
        return {};
    if ((unnamed && !giveName(handle, draft)) || std::rename(draft.constData(), target.constData()) != 0)
        return failure(qt_error_string(errno));
    return {};
}

bool isDraft(const WalkEntry &entry)
{
    return S_ISREG(entry.type) && entry.name.size() == draftPrefix.size() + draftIdLength
           && entry.name.startsWith(draftPrefix);
}

void removeIfAbandoned(const WalkEntry &draft)
{
    const int handle =
        openat(draft.folder, draft.name.constData(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (handle < 0)
        return;
    if (flock(handle, LOCK_SH | LOCK_NB) == 0)
        unlinkat(draft.folder, draft.name.constData(), 0);
    close(handle);
}

} // namespace reins
