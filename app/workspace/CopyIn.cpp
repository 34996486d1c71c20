#include "workspace/CopyIn.h"

#include "util/Tr.h"
#include "workspace/Paths.h"

#include <QDir>
#include <QScopeGuard>
#include <QUuid>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace reins {

namespace {

std::unexpected<QString> lastCopyError()
{
    return failure(qt_error_string(errno));
}

/// Writes only below open folders and only under new names, so nothing can lead it elsewhere.
class TreeCopier
{
public:
    explicit TreeCopier(std::stop_token stop)
        : m_stop(std::move(stop))
    {
    }

    Result<> copy(const std::filesystem::path &source, int folder, const char *name)
    {
        struct stat status = {};
        if (lstat(source.c_str(), &status) != 0)
            return lastCopyError();
        if (S_ISDIR(status.st_mode))
            return copyFolder(source, folder, name);
        if (S_ISREG(status.st_mode))
            return copyFile(source, folder, name, (status.st_mode & ACCESSPERMS) | S_IRUSR | S_IWUSR);
        ++m_leftOut;
        return {};
    }

    [[nodiscard]] int leftOut() const { return m_leftOut; }

private:
    Result<> copyFolder(const std::filesystem::path &source, int folder, const char *name)
    {
        if (mkdirat(folder, name, ACCESSPERMS) != 0)
            return lastCopyError();
        const int made = openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (made < 0)
            return lastCopyError();
        const auto tidy = qScopeGuard([made] { close(made); });
        std::error_code error;
        for (std::filesystem::directory_iterator entry(source, error); !error && entry != end(entry);
             entry.increment(error)) {
            if (Result<> copied = copy(entry->path(), made, entry->path().filename().c_str()); !copied)
                return copied;
        }
        if (error)
            return failure(qt_error_string(error.value()));
        return {};
    }

    Result<> copyFile(const std::filesystem::path &source, int folder, const char *name, mode_t mode) const
    {
        constexpr qint64 chunkSize = 1 << 20;
        constexpr auto unbuffered = QIODevice::Unbuffered;
        QFile from;
        QFile to;
        const int original = open(source.c_str(), O_RDONLY | O_CLOEXEC);
        if (original < 0 || !from.open(original, QIODevice::ReadOnly | unbuffered, QFile::AutoCloseHandle))
            return lastCopyError();
        const int made = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (made < 0 || !to.open(made, QIODevice::WriteOnly | unbuffered, QFile::AutoCloseHandle))
            return lastCopyError();
        // A scan removes a draft that nobody has locked.
        flock(made, LOCK_EX);
        while (!m_stop.stop_requested()) {
            const QByteArray chunk = from.read(chunkSize);
            if (from.error() != QFile::NoError)
                return failure(from.errorString());
            if (chunk.isEmpty())
                return fdatasync(made) == 0 ? Result<>() : lastCopyError();
            if (to.write(chunk) != chunk.size())
                return failure(to.errorString());
        }
        return failure(Tr::tr("You cancelled it"));
    }

    std::stop_token m_stop;
    int m_leftOut = 0;
};

/// "sales (2).csv"
QString numberedCopyName(const QString &name, int number, bool isFolder)
{
    const qsizetype dot = isFolder ? -1 : name.lastIndexOf(u'.');
    return QString(name).insert(dot > 0 ? dot : name.size(), QString(" (%1)").arg(number));
}

bool renameUnlessTaken(int folder, const char *from, const char *to)
{
    if (renameat2(folder, from, folder, to, RENAME_NOREPLACE) == 0)
        return true;
    if (errno != EINVAL)
        return false;
    // Some network file systems cannot do it in one step.
    if (struct stat taken = {}; fstatat(folder, to, &taken, AT_SYMLINK_NOFOLLOW) == 0) {
        errno = EEXIST;
        return false;
    }
    return renameat(folder, from, folder, to) == 0;
}

/// Gives the name of the copy.
Result<QString> copyOneIn(const QFileInfo &source, const QString &root, TreeCopier &copier)
{
    const QString real = source.canonicalFilePath();
    if (real.isEmpty())
        return failure(Tr::tr("It does not exist"));
    if (!source.isFile() && !source.isDir())
        return failure(Tr::tr("It is neither a file nor a folder"));
    if (isWithin(root, real))
        return failure(Tr::tr("The workspace is inside it"));
    if (QFileInfo(real).path() == root)
        return failure(Tr::tr("It is in the workspace already"));
    const int folder = open(QFile::encodeName(root).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return lastCopyError();

    // Named as the drafts of writeWholeFile() are, which snapshots pass over.
    const QByteArray draft = ".reins-draft-" + QUuid::createUuid().toByteArray(QUuid::Id128);
    const auto tidy = qScopeGuard([&] {
        std::error_code ignored;
        std::filesystem::remove_all(
            std::filesystem::path(QFile::encodeName(root).constData()) / draft.constData(), ignored);
        close(folder);
    });
    if (const Result<> copied = copier.copy(QFile::encodeName(real).constData(), folder, draft.constData());
        !copied)
        return failure(copied.error());
    QString name = source.fileName();
    for (int number = 2;; ++number) {
        const QByteArray wanted = QFile::encodeName(name);
        if (renameUnlessTaken(folder, draft.constData(), wanted.constData()))
            return name;
        if (errno != EEXIST)
            return lastCopyError();
        name = numberedCopyName(source.fileName(), number, source.isDir());
    }
}

} // namespace

CopyReport copyIn(const QStringList &paths, const QString &workspace, const std::stop_token &stop)
{
    const QString root = QFileInfo(workspace).canonicalFilePath();
    if (root.isEmpty())
        return {
            .problems = {Tr::tr("Nothing was copied: the workspace %1 no longer exists.").arg(workspace)}};
    CopyReport report;
    for (const QString &path : paths) {
        const QFileInfo source(QDir::cleanPath(path));
        TreeCopier copier(stop);
        const Result<QString> name = copyOneIn(source, root, copier);
        if (!name) {
            report.problems.append(Tr::tr("%1 was not copied. %2.").arg(source.fileName(), name.error()));
            continue;
        }
        report.copied.append(*name);
        if (*name != source.fileName())
            report.renamed.append(Tr::tr("The %1 that was there is unchanged.").arg(source.fileName()));
        if (copier.leftOut() > 0) {
            report.problems.append(Tr::tr("Links and devices left out of %1: %2.")
                                       .arg(*name, QString::number(copier.leftOut())));
        }
    }
    return report;
}

} // namespace reins
