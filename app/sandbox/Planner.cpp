#include "sandbox/Planner.h"

#include "sandbox/ForkMounts.h"
#include "sandbox/SandboxNetwork.h"
#include "sandbox/Watchdog.h"
#include "util/PathBytes.h"
#include "util/Tr.h"
#include "workspace/Rebuildable.h"
#include "workspace/Walk.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace reins {

namespace {

constexpr qint64 bytesInMiB = 1024LL * 1024;

QString homeInSandbox()
{
    const QString home = QDir::home().canonicalPath();
    return home.size() > 1 ? home : QString("/tmp");
}

/// What could not be put back, and what would change outside the workspace too. Mounts are slow and
/// bubblewrap takes only so many, so a great number of files gives way to their folders.
QStringList unchangeablePaths(const QString &root, const ScanFindings &findings)
{
    constexpr qsizetype mostMounts = 300;
    QStringList paths;
    for (const QString &path : findings.unkept + findings.linkedOutside)
        paths.append(root + u'/' + path);
    for (const QString &folder : findings.rebuildable) {
        if (const QString linked = partLinkedToCache(root, folder); !linked.isEmpty())
            paths.append(root + u'/' + linked);
    }
    while (paths.size() > mostMounts) {
        const auto depthOf = [](const QString &path) { return path.count(u'/'); };
        const qsizetype deepest = depthOf(std::ranges::max(paths, {}, depthOf));
        for (QString &path : paths)
            path = depthOf(path) == deepest ? path.section(u'/', 0, -2) : path;
        paths.removeDuplicates();
    }
    return paths;
}

/// Bubblewrap makes the places of its mounts in a kept folder, and would follow a link that code has left on
/// the way to one.
void clearTheWay(const QString &kept, const QString &seenAt, const QList<Mount> &mounts)
{
    for (const Mount &mount : seenAt.isEmpty() || kept.isEmpty() ? QList<Mount>() : mounts) {
        if (!isWithin(mount.target, seenAt) || mount.target == seenAt)
            continue;
        const QString place = kept + mount.target.sliced(seenAt.size());
        QString path = kept;
        for (const QString &name : mount.target.sliced(seenAt.size() + 1).split(u'/')) {
            path += u'/' + name;
            const auto status = statusOf(path);
            if (status && S_ISLNK(status->st_mode))
                QFile::remove(path);
            else if (status && path != place && !S_ISDIR(status->st_mode))
                QFile::rename(path, path + u'-' + QUuid::createUuid().toString(QUuid::Id128));
        }
    }
}

} // namespace

Result<ProcessResult> tryLayout(const SandboxLayout &layout)
{
    return runProcess(
        {.command = QStringList{QStandardPaths::findExecutable("bwrap")} + bubblewrapArguments(layout)
                    << "/bin/true",
         .timeout = std::chrono::seconds(10),
         .outputBytes = 1024},
        {});
}

QByteArray fingerprintOf(SandboxLayout layout)
{
    QByteArray text;
    // A mount stays with the file that it began with, whatever takes that file's name.
    const auto addFile = [&text](const QString &path) {
        const auto status = statusOf(path);
        text += QByteArray::number(status ? static_cast<quint64>(status->st_ino) : 0) + '\0';
    };
    for (Mount &mount : layout.mounts) {
        mount.work.clear();
        addFile(mount.source);
    }
    std::ranges::for_each(layout.readOnly, addFile);
    // Code may have moved a folder that the workspace lies in.
    for (const auto &[kept, seenAt] :
         {std::pair(layout.keptHome, layout.home), std::pair(layout.keptTmp, QString("/tmp"))}) {
        if (!kept.isEmpty() && isWithin(layout.workingFolder, seenAt)
            && QDir().mkpath(kept + layout.workingFolder.sliced(seenAt.size())))
            addFile(kept + layout.workingFolder.sliced(seenAt.size()));
    }
    return text + pathToBytes(bubblewrapArguments(layout).join(QChar::Null));
}

Planner::Planner(const Workspace &workspace, QString dataFolder)
    : m_workspace(workspace)
    , m_dataFolder(std::move(dataFolder))
    , m_scratch(m_dataFolder)
    , m_toolchains(Toolchains::ofUser(workspace))
    , m_git(workspace, m_scratch.path())
{
}

/// That takes bubblewrap 0.11, a kernel that allows it, and a data folder on the workspace's file system.
bool Planner::canOverlay()
{
    if (!m_canOverlay) {
        const Result<ProcessResult> trial =
            m_scratch.path().isEmpty()
                ? failure(QString())
                : tryLayout({.mounts = mountsOfWorkspace(m_workspace, m_scratch.path() + "/probe"),
                             .scratchBytes = bytesInMiB});
        m_canOverlay = trial && trial->succeeded();
    }
    return *m_canOverlay;
}

Result<QList<Mount>> Planner::grantedMounts(const QStringList &folders, Mount::Kind kind) const
{
    const QString data = QFileInfo(m_dataFolder).canonicalFilePath();
    QList<Mount> mounts;
    for (const QString &folder : folders) {
        const QString real = realPath(folder, QDir::currentPath()).value_or(QString());
        if (folder.isEmpty() || !QFileInfo::exists(real))
            return failure(Tr::tr("The granted folder %1 does not exist.").arg(folder));
        if (real == "/")
            return failure(Tr::tr("The whole file system cannot be granted. Turn the sandbox off instead."));
        if (!data.isEmpty() && isWithin(real, data))
            return failure(Tr::tr("%1 cannot be granted, since Reins keeps its runs there.").arg(folder));
        if (std::ranges::any_of(m_workspace.lineage().ancestors,
                                [&real](const QString &ancestor) { return isWithin(real, ancestor); }))
            continue;
        mounts.append({kind, real, real});

        // Programs look for it under the name that the user knows it by.
        const QString named = QDir::cleanPath(folder.startsWith("~/") ? homeInSandbox() + folder.mid(1)
                                                                      : QFileInfo(folder).absoluteFilePath());
        // Code could point a link in the workspace anywhere.
        if (isWithin(named, m_workspace.root()) && !isWithin(real, m_workspace.root()))
            return failure(
                Tr::tr("The granted folder %1 is a link in the workspace. Grant the folder that it leads to.")
                    .arg(folder));
        if (named != real && !isWithin(m_workspace.root(), named))
            mounts.append({Mount::Kind::Link, real, named});
    }
    return mounts;
}

Result<SandboxLayout> Planner::layoutFor(const Job &job, const SandboxPolicy &policy,
                                         const Result<Python> &python, const GitGuard &git,
                                         const QString &keptFolder)
{
    // Bubblewrap takes 9,000 arguments.
    constexpr qsizetype mostGuarded = 1000;
    const Result<QList<Mount>> readable = grantedMounts(policy.readOnlyFolders, Mount::Kind::ReadOnly);
    const Result<QList<Mount>> writable = grantedMounts(policy.folders, Mount::Kind::Writable);
    if (!readable || !writable)
        return failure(readable ? writable.error() : readable.error());
    SandboxLayout layout{.mounts = m_toolchains.mounts + (python ? python->mounts : QList<Mount>()),
                         .readOnly = git.guardedPaths(),
                         .home = homeInSandbox(),
                         .workingFolder = m_workspace.rootForCode(),
                         .network = policy.network || job.access == Access::Network,
                         .scratchBytes = std::min(std::max(1, policy.memoryMiB) * bytesInMiB,
                                                  TotalLimits::of(policy).memoryBytes)};
    if (!m_scratch.path().isEmpty())
        m_git.addTo(layout);
    const bool overlays = !m_workspace.lineage().borrowed.isEmpty() && canOverlay();
    layout.mounts << *readable << *writable
                  << mountsOfWorkspace(m_workspace, overlays ? QString(m_scratch.path() + u'/'
                                                                       + QString::number(m_containers))
                                                             : QString())
                  << job.mounts;
    for (const Mount &mount : *writable) {
        if (mount.kind == Mount::Kind::Writable)
            layout.readOnly += GitGuard(mount.source, {}, {}).guardedPaths();
    }
    if (layout.readOnly.size() > mostGuarded) {
        return failure(Tr::tr("Code cannot run, because it could reach %L1 git repositories, and the sandbox "
                              "can guard only %L2. Choose a smaller workspace.")
                           .arg(layout.readOnly.size())
                           .arg(mostGuarded));
    }
    layout.readOnly += unchangeablePaths(m_workspace.root(), m_workspace.findings());
    if (const QString data = QFileInfo(m_dataFolder).canonicalFilePath(); !data.isEmpty())
        layout.hidden.append(data);
    if (!keptFolder.isEmpty()) {
        layout.keptTmp = keptFolder + "/tmp";
        // What earlier code has put there could steer a command that has more access.
        layout.keptHome = job.isApart() ? QString() : QString(keptFolder + "/home");
        clearTheWay(layout.keptHome, layout.home, layout.mounts);
        clearTheWay(layout.keptTmp, "/tmp", layout.mounts + QList<Mount>{{.target = layout.home}});
    }
    return layout;
}

QProcessEnvironment Planner::environmentFor(const Job &job, const SandboxPolicy &policy,
                                            const Result<Python> &python, bool sandboxed) const
{
    QStringList path = job.programFolders + (python ? python->programFolders : QStringList());
    QStringList passed = policy.variables;
    QProcessEnvironment variables;
    if (sandboxed) {
        path += m_toolchains.programFolders;
        for (const QString &folder : policy.readOnlyFolders)
            path.append(QFileInfo::exists(folder + "/bin") ? QString(folder + "/bin") : folder);
        for (const auto &[name, value] : m_toolchains.variables.asKeyValueRange())
            variables.insert(name, value);
    } else {
        path += qEnvironmentVariable("PATH").split(u':', Qt::SkipEmptyParts);
        passed << "USER" << "LOGNAME";
    }
    if (job.access == Access::Outside)
        passed << "SSH_AUTH_SOCK" << "GPG_TTY" << "DISPLAY" << "WAYLAND_DISPLAY" << "DBUS_SESSION_BUS_ADDRESS"
               << "XDG_RUNTIME_DIR" << "XDG_CONFIG_HOME";
    if (sandboxed && !policy.network && job.access != Access::Network)
        variables.insert(SandboxNetwork::variables());
    else if (job.access != Access::None)
        passed << "http_proxy" << "https_proxy" << "no_proxy" << "HTTP_PROXY" << "HTTPS_PROXY" << "NO_PROXY";
    path << "/usr/local/bin" << "/usr/bin" << "/bin" << "/usr/sbin" << "/sbin";
    path.removeDuplicates();

    variables.insert("PATH", path.join(u':'));
    variables.insert("HOME", sandboxed ? homeInSandbox() : QDir::homePath());
    variables.insert("LANG", "C.UTF-8");
    variables.insert("TERM", "dumb");
    variables.insert("PAGER", "cat");
    variables.insert("MPLBACKEND", "Agg");
    // Output must be out before a time-out ends the program, and caches are not the user's files.
    variables.insert("PYTHONUNBUFFERED", "1");
    variables.insert("PYTHONDONTWRITEBYTECODE", "1");
    for (const QString &name : std::as_const(passed)) {
        if (qEnvironmentVariableIsSet(qPrintable(name)))
            variables.insert(name, qEnvironmentVariable(qPrintable(name)));
    }
    variables.insert(job.variables);
    return variables;
}

QList<RepositoryPlaces> Planner::repositories() const
{
    constexpr qsizetype mostStaged = 20;
    QList<RepositoryPlaces> found;
    if (const std::optional<RepositoryPlaces> own = m_git.repository())
        found.append(*own);
    QStringList inner = m_workspace.findings().repositories;
    std::ranges::sort(inner, {}, [](const QString &git) { return git.count(u'/'); });
    for (const QString &git : inner.mid(0, mostStaged)) {
        const QString top = m_workspace.absolute(git).section(u'/', 0, -2);
        const std::optional<RepositoryPlaces> places =
            realPath(top, "/") == top ? RepositoryPlaces::at(top) : std::nullopt;
        if (places && isWithin(places->common, m_workspace.root())
            && std::ranges::find(found, places->common, &RepositoryPlaces::common) == found.end())
            found.append(*places);
    }
    return found;
}

} // namespace reins
