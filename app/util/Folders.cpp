#include "util/Folders.h"

#include <QDir>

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

} // namespace reins
