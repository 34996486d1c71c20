#include "util/Folders.h"

#include "util/PathBytes.h"
#include "util/Sha256.h"

#include <QCoreApplication>
#include <QDir>

#include <filesystem>

namespace reins {

QString withHomeExpanded(const QString &path)
{
    return path == "~" || path.startsWith("~/") ? QString(QDir::homePath() + path.sliced(1)) : path;
}

bool makeDataFolder(const QString &path)
{
    return QFileInfo::exists(path)
           || (QDir().mkpath(path)
               && QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
}

QString packageFolderOf(const QString &dataFolder, const QString &workspace)
{
    return dataFolder + "/python/workspaces/"
           + QString::fromLatin1(Sha256::of(workspace.toUtf8()).toHex().left(16));
}

QString helperProgram(const QString &name)
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../libexec/reins/" + name);
}

static void makeFoldersWritable(const std::filesystem::path &path)
{
    namespace fs = std::filesystem;
    std::error_code error;
    if (!fs::is_directory(fs::symlink_status(path, error)))
        return;
    fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, error);
    for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        makeFoldersWritable(entry->path());
}

bool removeTree(const QString &path)
{
    const std::filesystem::path tree = pathToBytes(path).toStdString();
    std::error_code error;
    std::filesystem::remove_all(tree, error);
    if (error) {
        makeFoldersWritable(tree);
        std::filesystem::remove_all(tree, error);
    }
    return !error;
}

} // namespace reins
