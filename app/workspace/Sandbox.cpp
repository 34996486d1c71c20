#include "workspace/Sandbox.h"

#include "util/Tr.h"
#include "workspace/PackageEnvironment.h"
#include "workspace/Walk.h"

#include <QDir>
#include <QStandardPaths>

namespace reins {

namespace {

constexpr qint64 bytesInMiB = 1024LL * 1024;

QString bubblewrapProgram()
{
    return QStandardPaths::findExecutable("bwrap");
}

QString homeInSandbox()
{
    const QString home = QDir::home().canonicalPath();
    return home.size() > 1 ? home : QString("/tmp");
}

/// Each `.git` below a folder with its inode, by which one put in the place of another is told apart.
QMap<QString, quint64> findGitPaths(const QString &folder, const std::stop_token &stop)
{
    QMap<QString, quint64> found;
    walkFolder(folder, [&](const WalkEntry &entry) {
        if (const quint64 inode = entry.isGit() ? entry.inode() : 0; inode != 0)
            found.insert(entry.path, inode);
        return !stop.stop_requested();
    });
    return found;
}

QStringList realPathsOf(const QStringList &paths, const QString &folder)
{
    QStringList real;
    for (const QString &path : paths)
        real.append(QFileInfo(folder + u'/' + path).canonicalFilePath());
    real.removeAll(QString());
    return real;
}

} // namespace

Sandbox::Sandbox(Workspace workspace, SandboxPolicy policy, QString dataFolder)
    : m_workspace(std::move(workspace))
    , m_policy(std::move(policy))
    , m_dataFolder(std::move(dataFolder))
{
}

Result<> Sandbox::probe()
{
    const QString program = bubblewrapProgram();
    if (program.isEmpty()) {
        return failure(
            Tr::tr("The sandbox cannot start, because bubblewrap is not installed. Install it with "
                   "\"sudo apt install bubblewrap\"."));
    }
    // Nothing of a run's goes into the probe, so that code cannot make it fail.
    const Result<ProcessResult> trial = runProcess(
        {.command = QStringList{program} + bubblewrapArguments({.scratchBytes = bytesInMiB}) << "/bin/true",
         .timeout = std::chrono::seconds(10),
         .outputBytes = 1024},
        {});
    if (trial && trial->succeeded())
        return {};
    return failure(
        Tr::tr("The sandbox cannot start (%1). It needs bubblewrap 0.8 or newer, and user namespaces: "
               "on Ubuntu, give bwrap an AppArmor profile that allows userns; elsewhere, check the "
               "sysctl user.max_user_namespaces; in a container, allow it to make namespaces.")
            .arg(trial ? trial->errors.trimmed() : trial.error()));
}

QString Sandbox::problem() const
{
    std::call_once(m_probed, [this] {
        if (const Result<> working = m_policy.enabled ? probe() : Result<>(); !working)
            m_problem = working.error();
    });
    return m_problem;
}

Result<QList<Mount>> Sandbox::grantedMounts() const
{
    const QString data = QFileInfo(m_dataFolder).canonicalFilePath();
    QList<Mount> mounts;
    for (const QString &folder : m_policy.folders) {
        const QString real = realPath(folder, QDir::currentPath()).value_or(QString());
        if (folder.isEmpty() || !QFileInfo::exists(real))
            return failure(Tr::tr("The granted folder %1 does not exist.").arg(folder));
        if (real == "/")
            return failure(Tr::tr("The whole file system cannot be granted. Turn the sandbox off instead."));
        if (!data.isEmpty() && isWithin(real, data))
            return failure(Tr::tr("%1 cannot be granted, since Reins keeps its runs there.").arg(folder));
        mounts.append({Mount::Kind::Writable, real, real});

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

Result<SandboxLayout> Sandbox::layoutFor(const Job &job, const Result<Python> &python) const
{
    const Result<QList<Mount>> granted = grantedMounts();
    if (!granted)
        return failure(granted.error());
    const QString &root = m_workspace.root();
    SandboxLayout layout{.mounts = python ? python->mounts : QList<Mount>(),
                         .home = homeInSandbox(),
                         .workingFolder = root,
                         .network = m_policy.network,
                         .scratchBytes = std::max(1, m_policy.memoryMiB) * bytesInMiB};
    layout.mounts << *granted << Mount{Mount::Kind::Writable, root, root} << job.mounts;
    if (const QString data = QFileInfo(m_dataFolder).canonicalFilePath(); !data.isEmpty())
        layout.hidden.append(data);
    return layout;
}

QProcessEnvironment Sandbox::environment(bool sandboxed, const Result<Python> &python) const
{
    QString path = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin";
    QStringList passed = m_policy.variables;
    if (!sandboxed) {
        path = qEnvironmentVariable("PATH", path);
        passed << "USER" << "LOGNAME";
    }
    if (python)
        path = (python->programFolders + QStringList(path)).join(u':');

    QProcessEnvironment variables;
    variables.insert("PATH", path);
    variables.insert("HOME", sandboxed ? homeInSandbox() : QDir::homePath());
    variables.insert("LANG", "C.UTF-8");
    variables.insert("TERM", "dumb");
    variables.insert("MPLBACKEND", "Agg");
    // Output must be out before a time-out ends the program, and caches are not the user's files.
    variables.insert("PYTHONUNBUFFERED", "1");
    variables.insert("PYTHONDONTWRITEBYTECODE", "1");
    const QProcessEnvironment ours = QProcessEnvironment::systemEnvironment();
    for (const QString &name : std::as_const(passed)) {
        if (ours.contains(name))
            variables.insert(name, ours.value(name));
    }
    return variables;
}

Result<Python> Sandbox::python() const
{
    const Result<Python> base = Python::find(m_policy.python);
    return base ? PackageEnvironment(*base, m_dataFolder).python() : base;
}

Result<JobResult> Sandbox::run(const Job &job, const std::stop_token &stop) const
{
    if (const Result<QString> there = m_workspace.resolve("."); !there)
        return failure(there.error());
    if (!problem().isEmpty() && !job.approvedOutside)
        return failure(problem());
    Result<Python> python = Python::find(m_policy.python);
    if (!python && !m_policy.python.isEmpty())
        return failure(python.error());
    std::unique_ptr<QFile> packagesInUse;
    if (python) {
        const PackageEnvironment packages(*python, m_dataFolder);
        packagesInUse = packages.keepInUse();
        python = packages.python();
    }

    const QString &root = m_workspace.root();
    const QMap<QString, quint64> gitBefore = findGitPaths(root, stop);
    JobResult result{.sandboxed = m_policy.enabled && problem().isEmpty()};
    QStringList command = job.command;
    if (result.sandboxed) {
        Result<SandboxLayout> layout = layoutFor(job, python);
        if (!layout)
            return failure(layout.error());
        layout->readOnly = realPathsOf(gitBefore.keys(), root);
        for (const Mount &mount : std::as_const(layout->mounts)) {
            if (mount.kind == Mount::Kind::Writable && mount.source != root)
                layout->readOnly += realPathsOf(findGitPaths(mount.source, stop).keys(), mount.source);
        }
        command = QStringList{bubblewrapProgram()} + bubblewrapArguments(*layout) + command;
    }

    const Result<ProcessResult> process =
        runProcess({.command = command,
                    .folder = root,
                    .environment = environment(result.sandboxed, python),
                    .input = job.input,
                    .timeout = std::chrono::seconds(m_policy.timeoutSeconds),
                    .memoryBytes = m_policy.memoryMiB * bytesInMiB,
                    .outputBytes = job.outputBytes},
                   stop);
    if (!process)
        return failure(process.error());
    result.process = *process;
    const QMap<QString, quint64> gitAfter = findGitPaths(root, {});
    for (auto git = gitAfter.cbegin(); git != gitAfter.cend(); ++git) {
        if (gitBefore.value(git.key()) != git.value())
            result.newGitPaths.append(git.key());
    }
    return result;
}

} // namespace reins
