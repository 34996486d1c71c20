#include "workspace/Workspace.h"

#include "core/Tr.h"

#include <QDate>
#include <QDir>
#include <QRegularExpression>

namespace reins {

Result<Workspace> Workspace::open(const QString &folder, const QString &dataFolder)
{
    if (folder.isEmpty())
        return failure(Tr::tr("Choose a folder for the workspace."));
    const QString here = QDir::currentPath();
    const Result<QString> root = realPath(folder, here);
    if (!root)
        return failure(root.error());

    const auto contains = [&](const QString &other) {
        return !other.isEmpty() && isWithin(realPath(other, here).value_or(other), *root);
    };
    if (contains(QDir::homePath())) {
        return failure(Tr::tr("The workspace %1 contains your home folder, so the agent could reach all your "
                              "files. Choose a folder of its own.")
                           .arg(*root));
    }
    if (contains(dataFolder)) {
        return failure(Tr::tr("The workspace %1 contains the data folder %2, where Reins keeps its runs. "
                              "Choose another folder.")
                           .arg(*root, dataFolder));
    }
    if (const QFileInfo info(*root); info.exists() && !info.isDir())
        return failure(Tr::tr("The workspace %1 is a file. Choose a folder.").arg(*root));
    if (!QDir().mkpath(*root)) {
        return failure(
            Tr::tr("The workspace %1 cannot be made. Choose a folder that you may write to.").arg(*root));
    }

    Workspace workspace;
    workspace.m_root = *root;
    return workspace;
}

QString Workspace::newFolderFor(const QString &title)
{
    constexpr qsizetype longestName = 40;
    static const QRegularExpression separators(R"([^\p{L}\p{M}\p{N}]+)");
    const QString words = title.toLower().replace(separators, " ").trimmed();
    QString name = words.left(longestName);
    if (!name.isValidUtf16())
        name.chop(1);
    name = name.isEmpty() ? QString("run") : name.trimmed().replace(u' ', u'-');

    const QString first =
        QString("%1/Reins/%2-%3").arg(QDir::homePath(), name, QDate::currentDate().toString(Qt::ISODate));
    QString folder = first;
    for (int number = 2; QFileInfo::exists(folder); ++number)
        folder = first + u'-' + QString::number(number);
    return folder;
}

Result<QString> Workspace::resolve(const QString &path, LastLink lastLink) const
{
    if (!QFileInfo(m_root).isDir())
        return failure(QString("The workspace folder %1 no longer exists.").arg(m_root));
    return resolveWithin(m_root, path, lastLink);
}

} // namespace reins
