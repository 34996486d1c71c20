#include "workspace/StagedFolder.h"

#include "util/Folders.h"
#include "util/PathBytes.h"
#include "util/Tr.h"
#include "workspace/Walk.h"

#include <QDir>

#include <cerrno>
#include <cstdio>

namespace reins {

constexpr QLatin1StringView stageName(".reins-unfinished");

bool StagedFolder::isEmpty(const QString &folder)
{
    return std::ranges::all_of(namesInFolder(folder), [](const QString &name) {
        return name == "." || name == ".." || name == stageName;
    });
}

bool StagedFolder::isAbandoned(const QString &folder)
{
    return statusOf(folder + u'/' + stageName) && isEmpty(folder) && WorkspaceLock::take(folder);
}

Result<std::unique_ptr<StagedFolder>> StagedFolder::begin(const QString &folder)
{
    std::unique_ptr<WorkspaceLock> lock = WorkspaceLock::take(folder);
    if (!lock)
        return failure(
            Tr::tr("Another run is working in or around %1. Choose another workspace.").arg(folder));
    if (!isEmpty(folder))
        return failure(Tr::tr("The workspace %1 is not empty. Choose a new folder.").arg(folder));
    auto staged = std::make_unique<StagedFolder>(folder, std::move(lock));
    if (!removeTree(staged->path()) || !QDir().mkdir(staged->path()))
        return failure(Tr::tr("%1 cannot be written. Check its permissions and free space.").arg(folder));
    return staged;
}

StagedFolder::StagedFolder(QString folder, std::unique_ptr<WorkspaceLock> lock)
    : m_folder(std::move(folder))
    , m_lock(std::move(lock))
{
}

StagedFolder::~StagedFolder()
{
    removeTree(path());
}

QString StagedFolder::path() const
{
    return m_folder + u'/' + stageName;
}

Result<> StagedFolder::commit()
{
    Result<> moved;
    const auto moveUp = [&](const WalkEntry &entry) {
        const QByteArray from = pathToBytes(path() + u'/' + entry.path);
        const QByteArray to = pathToBytes(m_folder + u'/' + entry.path);
        // Moving a folder writes to it.
        const auto status = entry.isFolder() ? entry.status() : std::nullopt;
        if (status)
            chmod(from.constData(), status->st_mode | S_IWUSR);
        if (std::rename(from.constData(), to.constData()) != 0)
            moved = failure(QString("%1: %2").arg(entry.path, qt_error_string(errno)));
        else if (status)
            chmod(to.constData(), status->st_mode);
        return moved.has_value();
    };
    walkFolder(path(), moveUp, [] { return false; });
    return moved;
}

} // namespace reins
