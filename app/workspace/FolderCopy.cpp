#include "workspace/FolderCopy.h"

#include "util/Folders.h"
#include "util/PathBytes.h"
#include "util/System.h"
#include "workspace/Git.h"
#include "workspace/GitRefs.h"
#include "workspace/Walk.h"

#include <QDir>

#include <filesystem>

#include <fcntl.h>

namespace reins {

namespace {

namespace fs = std::filesystem;

bool openAsFile(QFile &file, const fs::path &path, int flags, fs::perms mode = fs::perms::none)
{
    const int handle = open(path.c_str(), flags | O_NOFOLLOW | O_CLOEXEC, static_cast<mode_t>(mode));
    return handle >= 0
           && file.open(handle, flags == O_RDONLY ? QIODevice::ReadOnly : QIODevice::WriteOnly,
                        QFile::AutoCloseHandle);
}

void copyOneFile(const fs::path &from, const fs::path &to, fs::perms mode)
{
    QFile source;
    QFile target;
    // Between two file systems, the kernel may leave the copying to the program.
    if (!openAsFile(source, from, O_RDONLY)
        || !openAsFile(target, to, O_WRONLY | O_CREAT | O_EXCL, mode | fs::perms::owner_write)
        || !copyFileBytes(source, target))
        fs::copy_file(from, to, fs::copy_options::overwrite_existing);
    fs::permissions(to, mode);
}

enum class Copying : quint8 { Files, Repository, Objects };

void copyEntry(const fs::path &from, const fs::path &to, Copying what)
{
    const fs::file_status status = fs::symlink_status(from);
    std::error_code notLinked;
    if (what == Copying::Repository && (from.extension() == ".lock" || from.filename() == "worktrees"))
        return;
    if (fs::exists(fs::symlink_status(to)) && !fs::is_directory(fs::symlink_status(to)))
        return;
    if (fs::is_symlink(status)) {
        fs::copy_symlink(from, to);
    } else if (fs::is_directory(status)) {
        fs::create_directories(to);
        const bool objects =
            what == Copying::Repository && from.filename() == "objects" && fs::exists(from / "../HEAD");
        for (const fs::directory_entry &entry : fs::directory_iterator(from))
            copyEntry(entry.path(), to / entry.path().filename(), objects ? Copying::Objects : what);
    } else if (fs::is_regular_file(status)) {
        if (what == Copying::Objects)
            fs::create_hard_link(from, to, notLinked);
        if (what != Copying::Objects || notLinked)
            copyOneFile(from, to, status.permissions());
    }
}

Result<> copyPath(const QString &from, const QString &to, Copying what)
{
    try {
        copyEntry(pathToBytes(from).toStdString(), pathToBytes(to).toStdString(), what);
        return {};
    } catch (const fs::filesystem_error &error) {
        return failure(pathFromBytes(error.path1().c_str()) + ": "
                       + QString::fromStdString(error.code().message()));
    }
}

Result<> copyAsRepositoryOfItsOwn(const RepositoryPlaces &places, const QString &copy)
{
    // A file that is there already stays, so the worktree's HEAD and index come first.
    Result<> copied = copyPath(places.own, copy, Copying::Repository);
    if (copied && places.own != places.common)
        copied = copyPath(places.common, copy, Copying::Repository);
    // They would lead git to the originals.
    for (const QString &name : QStringList{"commondir", "gitdir"})
        QFile::remove(copy + u'/' + name);
    removeTree(copy + "/worktrees");
    forgetWorkTree(copy + "/config");
    return copied;
}

} // namespace

Result<> copyTree(const QString &from, const QString &to)
{
    return copyPath(from, to, Copying::Files);
}

Result<> copyRepository(const QString &fromRoot, const QString &toRoot, const QString &git)
{
    const QFileInfo original(fromRoot + u'/' + git);
    const QString copy = toRoot + u'/' + git;
    if (original.isSymLink() || statusOf(original.filePath() + "/commondir"))
        return {};
    if (QFile pointer(original.filePath()); original.isFile()) {
        // That of a submodule leads into the `.git` of the repository around it.
        const QString target = pointer.open(QIODevice::ReadOnly)
                                   ? QString::fromUtf8(pointer.readLine()).remove("gitdir:").trimmed()
                                   : QString();
        const bool isInside = QDir::isRelativePath(target)
                              && isWithin(QDir::cleanPath(original.path() + u'/' + target), fromRoot);
        if (isInside)
            return copyTree(original.filePath(), copy);
        const std::optional<RepositoryPlaces> places = RepositoryPlaces::at(original.path());
        return places ? copyAsRepositoryOfItsOwn(*places, copy) : Result<>();
    }
    if (Result<> copied = copyPath(original.filePath(), copy, Copying::Repository); !copied)
        return copied;
    forgetWorkTree(copy + "/config");
    return {};
}

} // namespace reins
