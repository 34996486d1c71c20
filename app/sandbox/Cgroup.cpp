#include "sandbox/Cgroup.h"

#include <QDir>
#include <QRegularExpression>
#include <QUuid>

#include <unistd.h>

namespace reins {

static QString textOfControlFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

static bool writeControlFile(const QString &path, qint64 value)
{
    QFile file(path);
    return file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)
           && file.write(QByteArray::number(value)) > 0;
}

std::unique_ptr<Cgroup> Cgroup::make(qint64 memoryBytes, int mostTasks)
{
    static const QRegularExpression own("^0::(/.+)/[^/]+$", QRegularExpression::MultilineOption);
    const QString parent = "/sys/fs/cgroup" + own.match(textOfControlFile("/proc/self/cgroup")).captured(1);
    // Root owns every group, whether or not it was delegated.
    const bool isDelegated = getuid() != 0 && QFileInfo(parent + "/cgroup.procs").ownerId() == getuid();
    return isDelegated ? makeIn(parent, memoryBytes, mostTasks) : nullptr;
}

std::unique_ptr<Cgroup> Cgroup::makeIn(const QString &parent, qint64 memoryBytes, int mostTasks)
{
    const QStringList controllers =
        textOfControlFile(parent + "/cgroup.subtree_control").simplified().split(u' ');
    const QString name = "reins-" + QUuid::createUuid().toString(QUuid::Id128);
    if (!controllers.contains("memory") || !controllers.contains("pids") || !QDir(parent).mkdir(name))
        return nullptr;
    auto group = std::make_unique<Cgroup>(parent + u'/' + name);
    if (!writeControlFile(group->m_folder + "/memory.max", memoryBytes)
        || !writeControlFile(group->m_folder + "/pids.max", mostTasks))
        return nullptr;
    // A kernel without swap has no such file.
    writeControlFile(group->m_folder + "/memory.swap.max", 0);
    return group;
}

Cgroup::~Cgroup()
{
    QDir().rmdir(m_folder);
}

int Cgroup::memoryKills() const
{
    static const QRegularExpression kills(R"(\boom_kill (\d+))");
    return kills.match(textOfControlFile(m_folder + "/memory.events")).captured(1).toInt();
}

} // namespace reins
