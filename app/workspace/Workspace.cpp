#include "workspace/Workspace.h"

#include "util/Folders.h"
#include "util/PathBytes.h"
#include "util/Tr.h"
#include "workspace/StagedFolder.h"
#include "workspace/Walk.h"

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
    workspace.m_isInDataFolder =
        !dataFolder.isEmpty() && isWithin(*root, realPath(dataFolder, here).value_or(dataFolder));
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
    for (int number = 2; QFileInfo::exists(folder) && !StagedFolder::isAbandoned(folder); ++number)
        folder = first + u'-' + QString::number(number);
    return folder;
}

QString Workspace::makeFolderFor(const QString &title)
{
    for (;;) {
        const QString folder = newFolderFor(title);
        QDir().mkpath(QFileInfo(folder).path());
        if (StagedFolder::isAbandoned(folder))
            removeTree(folder);
        // Another failure than that the folder has just been taken is left for open() to report.
        if (QDir().mkdir(folder) || !QFileInfo::exists(folder) || StagedFolder::isAbandoned(folder))
            return folder;
    }
}

/// An accent may be stored as part of its letter or after it, and the two look the same. Gives each name that
/// does not exist the spelling of the one that looks like it.
static QString asStored(const QString &root, const QString &path)
{
    if (std::ranges::all_of(path, [](QChar character) { return character.unicode() < 0x80; }))
        return path;
    QStringList names = path.split(u'/');
    QDir folder(root);
    for (QString &name : names) {
        const QString composed = name.normalized(QString::NormalizationForm_C);
        if (composed != name.normalized(QString::NormalizationForm_D) && !folder.exists(name)) {
            QStringList alike =
                folder.entryList(QDir::AllEntries | QDir::Hidden | QDir::System, QDir::Unsorted);
            alike.removeIf([&composed](const QString &other) {
                return other.normalized(QString::NormalizationForm_C) != composed;
            });
            name = alike.size() == 1 ? alike.first() : name;
        }
        folder.setPath(folder.filePath(name));
    }
    return names.join(u'/');
}

Result<QString> Workspace::resolve(const QString &path, LastLink lastLink) const
{
    if (!statusOf(m_root + "/."))
        return failure(QString("The workspace folder %1 no longer exists.").arg(m_root));
    const auto ancestor = std::ranges::find_if(
        m_lineage.ancestors, [&path](const QString &folder) { return isWithin(path, folder); });
    const Result<QString> relative = resolveWithin(
        m_root,
        ancestor == m_lineage.ancestors.end() ? path : QString(m_root + path.sliced(ancestor->size())),
        lastLink);
    if (!relative)
        return relative;
    if (hasEscapedBytes(*relative))
        return failure(
            QString("The name %1 is not valid UTF-8, so only a program or the shell can use it.").arg(path));
    if (QString(u'/' + *relative).contains(u"/\uFEFF"))
        return failure(
            QString("The name %1 begins with a byte order mark, which cannot be seen. Leave that out.")
                .arg(path));
    const QString stored = asStored(m_root, *relative);
    return stored == *relative ? relative : resolveWithin(m_root, stored, lastLink);
}

QString Workspace::source(const QString &relative) const
{
    const auto isBorrowed = [this](const QString &path) {
        return std::ranges::any_of(m_lineage.borrowed,
                                   [&path](const QString &folder) { return isWithin(path, folder); });
    };
    const QFileInfo own(absolute(relative));
    if (!isBorrowed(relative) || (own.exists() && !own.isDir()))
        return own.filePath();
    // The nearest ancestor has the latest version of a file, and the farthest the fullest folder.
    QStringList ancestors = m_lineage.ancestors;
    if (QFileInfo(origin() + u'/' + relative).isDir())
        std::ranges::reverse(ancestors);
    for (const QString &ancestor : std::as_const(ancestors)) {
        const Result<QString> theirs = resolveWithin(ancestor, relative, LastLink::Follow);
        if (theirs && isBorrowed(*theirs) && statusOf(ancestor + u'/' + *theirs))
            return ancestor + u'/' + *theirs;
    }
    return own.filePath();
}

void Workspace::setLineage(const Lineage &lineage, bool standsIn)
{
    m_lineage = lineage;
    m_standsIn = standsIn;
}

ScanFindings Workspace::findings() const
{
    const std::scoped_lock lock(m_shared->mutex);
    return m_shared->findings;
}

void Workspace::setFindings(ScanFindings findings) const
{
    const std::scoped_lock lock(m_shared->mutex);
    m_shared->findings = std::move(findings);
}

} // namespace reins
