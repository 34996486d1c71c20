#include "workspace/Rebuildable.h"

#include "util/PathBytes.h"

#include <QFile>

#include <fcntl.h>

namespace reins {

/// See https://bford.info/cachedir/
static bool isTaggedAsCache(const QString &folder)
{
    constexpr QByteArrayView signature("Signature: 8a477f597d28d172789f06886806bc55");
    const int handle = open(pathToBytes(folder + "/CACHEDIR.TAG").constData(),
                            O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    QFile tag;
    return handle >= 0 && tag.open(handle, QIODevice::ReadOnly, QFile::AutoCloseHandle)
           && tag.read(signature.size()) == signature;
}

bool looksRebuildable(const QString &root, const QString &folder)
{
    static const QStringList names{
        "node_modules", "bower_components", "__pycache__",  ".tox", ".nox", ".next",
        ".nuxt",        ".svelte-kit",      ".parcel-cache"};
    static const QStringList partsOfEnvironment{"bin", "lib", "lib64", "include"};
    const QString path = root + u'/' + folder;
    const qsizetype slash = folder.lastIndexOf(u'/');
    const QString name = folder.sliced(slash + 1);
    // Where the workspace itself is an environment, its `bin` and `lib` may well hold the user's own work.
    const bool isInEnvironment = slash > 0 && partsOfEnvironment.contains(name)
                                 && (statusOf(path + "/../pyvenv.cfg") || statusOf(path + "/../conda-meta"));
    return (names.contains(name) || isInEnvironment || isTaggedAsCache(path)) && !statusOf(path + "/.git");
}

bool holdsDependencies(const QString &folder)
{
    return !folder.endsWith("cache") && !folder.endsWith("__pycache__");
}

QString partLinkedToCache(const QString &root, const QString &folder)
{
    constexpr int filesSampled = 12;
    constexpr int mostVisited = 400;
    // Build folders hold hard links too, but to files of their own.
    if (!folder.endsWith("node_modules") && !folder.endsWith("/lib")
        && !statusOf(root + u'/' + folder + "/pyvenv.cfg"))
        return {};
    // Tools keep their caches beside pnpm's packages, and must still be able to write those.
    const QString part = statusOf(root + u'/' + folder + "/.pnpm") ? QString(folder + "/.pnpm") : folder;
    int files = 0;
    int linked = 0;
    QStringList unvisited{root + u'/' + part};
    for (int visited = 0; !unvisited.isEmpty() && files < filesSampled && visited < mostVisited; ++visited) {
        const QString path = unvisited.takeLast();
        const std::optional<struct stat> status = statusOf(path);
        if (status && S_ISREG(status->st_mode)) {
            ++files;
            linked += status->st_nlink > 1 ? 1 : 0;
        } else if (status && S_ISDIR(status->st_mode)) {
            for (const QString &name : namesInFolder(path, filesSampled)) {
                if (!name.startsWith(u'.') && !name.endsWith("-info") && name != "__pycache__"
                    && name != "bin")
                    unvisited.append(path + u'/' + name);
            }
        }
    }
    return 2 * linked > files ? part : QString();
}

void walkOwnFiles(const QString &root, const std::function<bool(const WalkEntry &)> &visit)
{
    bool enters = true;
    walkFolder(
        root,
        [&](const WalkEntry &entry) {
            enters = entry.isFolder() && !looksRebuildable(root, entry.path);
            return visit(entry);
        },
        [&enters] { return enters; });
}

QStringList otherNamesOf(const QString &root, const QString &path, const std::optional<struct stat> &file)
{
    QStringList names;
    if (!file || !S_ISREG(file->st_mode) || file->st_nlink < 2)
        return names;
    walkOwnFiles(root, [&](const WalkEntry &entry) {
        const auto other = entry.isFile() && entry.path != path ? entry.status() : std::nullopt;
        if (other && other->st_ino == file->st_ino && other->st_dev == file->st_dev)
            names.append(entry.path);
        return std::cmp_less(names.size() + 1, file->st_nlink);
    });
    return names;
}

} // namespace reins
