#include "workspace/Walk.h"

#include "util/PathBytes.h"

#include <QFile>

#include <algorithm>
#include <memory>

#include <dirent.h>
#include <fcntl.h>

namespace reins {

namespace {

// QDirIterator makes a QFileInfo of every name and looks up its whole path, which is several times slower.
std::vector<WalkEntry> entriesOf(DIR *folder, const QByteArray &prefix)
{
    std::vector<WalkEntry> entries;
    QByteArray path = prefix;
    while (const dirent *found = readdir(folder)) {
        QByteArray name(static_cast<const char *>(found->d_name));
        if (name == "." || name == "..")
            continue;
        mode_t type = DTTOIF(found->d_type);
        struct stat status = {};
        if (found->d_type == DT_UNKNOWN
            && fstatat(dirfd(folder), name.constData(), &status, AT_SYMLINK_NOFOLLOW) == 0)
            type = status.st_mode & S_IFMT;
        path.truncate(prefix.size());
        entries.push_back({pathFromBytes(path.append(name)), std::move(name), type, dirfd(folder)});
    }
    std::ranges::sort(entries, std::less(), &WalkEntry::name);
    return entries;
}

} // namespace

bool WalkEntry::isFile() const
{
    return S_ISREG(type);
}

bool WalkEntry::isFolder() const
{
    return S_ISDIR(type);
}

bool WalkEntry::isLink() const
{
    return S_ISLNK(type);
}

std::optional<struct stat> WalkEntry::status() const
{
    struct stat found = {};
    return fstatat(folder, name.constData(), &found, AT_SYMLINK_NOFOLLOW) == 0 ? std::optional(found)
                                                                               : std::nullopt;
}

std::optional<struct stat> statusOf(const QString &path)
{
    struct stat found = {};
    return lstat(pathToBytes(path).constData(), &found) == 0 ? std::optional(found) : std::nullopt;
}

QString identityOf(const QString &path)
{
    struct statx found = {};
    constexpr unsigned wanted = STATX_INO | STATX_BTIME;
    if (statx(AT_FDCWD, pathToBytes(path).constData(), AT_SYMLINK_NOFOLLOW, wanted, &found) != 0
        || (found.stx_mask & wanted) != wanted)
        return {};
    return QString("%1-%2.%3").arg(found.stx_ino).arg(found.stx_btime.tv_sec).arg(found.stx_btime.tv_nsec);
}

QStringList walkFolder(const QString &root, const std::function<bool(const WalkEntry &)> &visit,
                       const std::function<bool()> &enters)
{
    const QByteArray base = pathToBytes(root) + '/';
    QStringList unreadable;
    QByteArrayList pending{QByteArray()};
    while (!pending.isEmpty()) {
        const QByteArray prefix = pending.takeFirst();
        const std::unique_ptr<DIR, int (*)(DIR *)> folder(opendir((base + prefix).constData()), closedir);
        if (!folder) {
            unreadable.append(pathFromBytes(prefix.left(prefix.size() - 1)));
            continue;
        }
        for (const WalkEntry &entry : entriesOf(folder.get(), prefix)) {
            if (!visit(entry))
                return unreadable;
            if (entry.isFolder() && !entry.isGit() && (!enters || enters()))
                pending.append(prefix + entry.name + '/');
        }
    }
    return unreadable;
}

QStringList namesInFolder(const QString &folder, qsizetype most,
                          const std::function<bool(const char *name)> &wanted)
{
    QStringList names;
    const std::unique_ptr<DIR, int (*)(DIR *)> open(opendir(QFile::encodeName(folder).constData()), closedir);
    while (const dirent *found = open && most-- > 0 ? readdir(open.get()) : nullptr) {
        if (const auto *name = static_cast<const char *>(found->d_name); !wanted || wanted(name))
            names.append(QFile::decodeName(name));
    }
    return names;
}

} // namespace reins
