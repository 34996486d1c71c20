#include "workspace/WholeFile.h"

#include "util/PathBytes.h"
#include "workspace/Walk.h"

#include <QFile>
#include <QScopeGuard>
#include <QUuid>

#include <cerrno>
#include <cstdio>
#include <tuple>

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace reins {

namespace {

constexpr QByteArrayView draftPrefix(".reins-draft-");
constexpr qsizetype draftIdLength = 32;

/// An access control list is one of them.
void inheritAttributes(int handle, const QByteArray &target)
{
    // The folder may have given the new file a list that the old one did not have.
    fremovexattr(handle, "system.posix_acl_access");
    QByteArray names(XATTR_LIST_MAX, Qt::Uninitialized);
    names.truncate(listxattr(target.constData(), names.data(), size_t(names.size())));
    QByteArray value(XATTR_SIZE_MAX, Qt::Uninitialized);
    for (const QByteArray &name : names.split('\0')) {
        const ssize_t size = name.isEmpty() ? -1
                                            : getxattr(target.constData(), name.constData(), value.data(),
                                                       size_t(value.size()));
        if (size >= 0)
            fsetxattr(handle, name.constData(), value.constData(), size_t(size), 0);
    }
}

/// As far as the system allows it.
void inheritOwnerAndMode(int handle, const QByteArray &target, std::optional<int> mode)
{
    if (struct stat old = {}; stat(target.constData(), &old) == 0) {
        const bool keptGroup =
            fchown(handle, old.st_uid, old.st_gid) == 0 || fchown(handle, uid_t(-1), old.st_gid) == 0;
        inheritAttributes(handle, target);
        mode = mode.value_or(int(old.st_mode & (keptGroup ? ACCESSPERMS : S_IRWXU | S_IRWXO)));
    }
    if (mode)
        fchmod(handle, mode_t(*mode));
}

QByteArray draftBeside(const QByteArray &target)
{
    return target.left(target.lastIndexOf('/') + 1) + draftPrefix.toByteArray()
           + QUuid::createUuid().toByteArray(QUuid::Id128);
}

bool giveName(int handle, const QByteArray &path)
{
    const QByteArray unnamed = "/proc/self/fd/" + QByteArray::number(handle);
    return linkat(AT_FDCWD, unnamed.constData(), AT_FDCWD, path.constData(), AT_SYMLINK_FOLLOW) == 0;
}

} // namespace

FileFiller fillerWith(const QByteArray &bytes)
{
    return [bytes](QFileDevice &file) {
        return file.write(bytes) == bytes.size() ? Result<>() : failure(qt_error_string(errno));
    };
}

PendingFile::PendingFile(QByteArray target)
    : m_target(std::move(target))
{
}

PendingFile::~PendingFile()
{
    if (!m_name.isEmpty())
        unlink(m_name.constData());
    if (m_handle >= 0)
        close(m_handle);
}

Result<std::unique_ptr<PendingFile>> PendingFile::write(const QString &path, const FileFiller &fill,
                                                        std::optional<int> mode)
{
    const QByteArray target = pathToBytes(path);
    const QByteArray folder = target.left(target.lastIndexOf('/') + 1);
    auto draft = std::make_unique<PendingFile>(target);
    int &handle = draft->m_handle;

    // A file with no name goes with its process. Not every file system has them.
    handle = open(folder.constData(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    if (handle < 0) {
        draft->m_name = draftBeside(target);
        handle = open(draft->m_name.constData(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    }
    if (handle < 0)
        return failure(qt_error_string(errno));
    flock(handle, LOCK_EX);
    inheritOwnerAndMode(handle, target, mode);

    QFile file;
    if (!file.open(handle, QIODevice::WriteOnly | QIODevice::Unbuffered))
        return failure(file.errorString());
    if (const Result<> filled = fill(file); !filled)
        return failure(filled.error());
    return draft;
}

Result<> PendingFile::sync() const
{
    return fdatasync(m_handle) == 0 ? Result<>() : failure(qt_error_string(errno));
}

Result<> PendingFile::putInPlace()
{
    if (m_name.isEmpty()) {
        if (giveName(m_handle, m_target))
            return {};
        m_name = draftBeside(m_target);
        if (!giveName(m_handle, m_name))
            return failure(qt_error_string(errno));
    }
    if (std::rename(m_name.constData(), m_target.constData()) != 0)
        return failure(qt_error_string(errno));
    m_name.clear();
    return {};
}

Result<> writeWholeFile(const QString &path, const QByteArray &bytes, const WriteMode &manner)
{
    return fillWholeFile(path, fillerWith(bytes), manner);
}

Result<> fillWholeFile(const QString &path, const FileFiller &fill, const WriteMode &manner)
{
    const Result<std::unique_ptr<PendingFile>> draft = PendingFile::write(path, fill, manner.mode);
    if (!draft)
        return failure(draft.error());
    const Result<> synced = manner.synced ? (*draft)->sync() : Result<>();
    return synced ? (*draft)->putInPlace() : synced;
}

Result<> linkOver(const QString &existing, const QString &path)
{
    const QByteArray draft = draftBeside(pathToBytes(path));
    const auto tidy = qScopeGuard([&draft] { unlink(draft.constData()); });
    if (link(pathToBytes(existing).constData(), draft.constData()) != 0
        || std::rename(draft.constData(), pathToBytes(path).constData()) != 0)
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
