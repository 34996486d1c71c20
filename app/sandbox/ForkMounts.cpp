#include "sandbox/ForkMounts.h"

#include <QDir>

namespace reins {

/// Code can put a link in a folder's place, and a mount would follow it.
static bool isOwnFolder(const QString &root, const QString &path)
{
    return isPlainlyWithin(root, path) && QFileInfo(root + u'/' + path).isDir();
}

static QList<Mount> mountsOfBorrowed(const Workspace &workspace, const QString &path,
                                     const QStringList &places, const QString &work)
{
    QStringList layers;
    for (const QString &ancestor : workspace.lineage().ancestors) {
        if (isOwnFolder(ancestor, path))
            layers.prepend(ancestor + u'/' + path);
    }
    if (layers.isEmpty() || !isOwnFolder(workspace.root(), path))
        return {};
    QList<Mount> mounts;
    for (const QString &place : places) {
        // One folder can take the changes of only one overlay.
        if (place == workspace.rootForCode() && !work.isEmpty() && QDir().mkpath(work))
            mounts.append(
                {Mount::Kind::Overlay, workspace.absolute(path), place + u'/' + path, layers, work});
        else
            mounts.append({Mount::Kind::ReadOnly, layers.first(), place + u'/' + path});
    }
    return mounts;
}

QList<Mount> mountsOfWorkspace(const Workspace &workspace, const QString &scratch)
{
    const QStringList places = QStringList(workspace.root()) + workspace.lineage().ancestors;
    QList<Mount> mounts;
    for (const QString &place : places)
        mounts.append({Mount::Kind::Writable, workspace.root(), place});
    for (const QString &path : workspace.lineage().borrowed) {
        const QString work =
            scratch.isEmpty() ? QString() : QString(scratch + u'/' + QString::number(mounts.size()));
        mounts += mountsOfBorrowed(workspace, path, places, work);
    }
    return mounts;
}

} // namespace reins
