#include "util/ScratchFolder.h"

#include "util/Folders.h"

#include <QDir>
#include <QUuid>

namespace reins {

ScratchFolder::ScratchFolder(const QString &dataFolder)
{
    const QDir all(dataFolder + "/tmp");
    if (!makeDataFolder(dataFolder) || !all.mkpath("."))
        return;
    const FolderLock turn(all.path());
    for (const QFileInfo &other : all.entryInfoList({"scratch-*"}, QDir::Dirs)) {
        if (FolderLock(other.filePath(), FolderLock::Mode::IfFree).isHeld())
            removeTree(other.filePath());
    }
    const QString name = "scratch-" + QUuid::createUuid().toString(QUuid::Id128);
    if (all.mkdir(name, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner)) {
        m_path = all.canonicalPath() + u'/' + name;
        m_inUse.emplace(m_path);
    }
}

ScratchFolder::~ScratchFolder()
{
    if (!m_path.isEmpty())
        removeTree(m_path);
}

} // namespace reins
