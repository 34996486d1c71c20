#include "workspace/Sandbox.h"

#include "util/ScratchFolder.h"
#include "util/Tr.h"
#include "workspace/ForkMounts.h"
#include "workspace/PackageEnvironment.h"
#include "workspace/Rebuildable.h"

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

Result<ProcessResult> tryLayout(const SandboxLayout &layout)
{
    return runProcess(
        {.command = QStringList{bubblewrapProgram()} + bubblewrapArguments(layout) << "/bin/true",
         .timeout = std::chrono::seconds(10),
         .outputBytes = 1024},
        {});
}

} // namespace

QString JobResult::remarkOnGit() const
{
    constexpr qsizetype mostNamed = 20;
    QStringList sentences;
    if (!git.repositories.isEmpty())
        sentences.append(
            QString("A new .git was made: %1.").arg(git.repositories.mid(0, mostNamed).join(", ")));
    if (!git.disarmed.isEmpty()) {
        sentences.append(
            QString("Git could run programs by these, so \".disarmed\" was added to their names: %1. "
                    "Only the user may take that back.")
                .arg(git.disarmed.mid(0, mostNamed).join(", ")));
    }
    return sentences.join(u' ');
}

Sandbox::Sandbox(Workspace workspace, SandboxPolicy policy, QString dataFolder)
    : m_workspace(std::move(workspace))
    , m_policy(std::move(policy))
    , m_dataFolder(std::move(dataFolder))
{
}

Result<> Sandbox::probe()
{
    if (bubblewrapProgram().isEmpty()) {
        return failure(
            Tr::tr("The sandbox cannot start, because bubblewrap is not installed. Install it with "
                   "\"sudo apt install bubblewrap\"."));
    }
    // Nothing of a run's goes into the probe, so that code cannot make it fail.
    const Result<ProcessResult> trial = tryLayout({.scratchBytes = bytesInMiB});
    if (trial && trial->succeeded())
        return {};
    return failure(
        Tr::tr("The sandbox cannot start (%1). It needs bubblewrap 0.8 or newer, and user namespaces. Check "
               "the sysctl user.max_user_namespaces, and in a container, allow it to make namespaces. On "
               "Ubuntu 24.04, run:\n"
               "sudo apt install apparmor-profiles\n"
               "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n"
               "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict")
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

/// That takes bubblewrap 0.11, a kernel that allows it, and a data folder on the workspace's file system.
bool Sandbox::canOverlay() const
{
    std::call_once(m_overlayProbed, [this] {
        const ScratchFolder scratch(m_dataFolder);
        const Result<ProcessResult> trial =
            tryLayout({.mounts = mountsOfWorkspace(m_workspace, scratch.path()), .scratchBytes = bytesInMiB});
        m_canOverlay = trial && trial->succeeded();
    });
    return m_canOverlay;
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
        if (std::ranges::any_of(m_workspace.lineage().ancestors,
                                [&real](const QString &ancestor) { return isWithin(real, ancestor); }))
            continue;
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

Result<SandboxLayout> Sandbox::layoutFor(const Job &job, const Result<Python> &python,
                                         const QString &scratch) const
{
    const Result<QList<Mount>> granted = grantedMounts();
    if (!granted)
        return failure(granted.error());
    SandboxLayout layout{.mounts = python ? python->mounts : QList<Mount>(),
                         .home = homeInSandbox(),
                         .workingFolder = m_workspace.rootForCode(),
                         .network = m_policy.network,
                         .scratchBytes = std::max(1, m_policy.memoryMiB) * bytesInMiB};
    layout.mounts << *granted << mountsOfWorkspace(m_workspace, scratch) << job.mounts;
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
    return base ? PackageEnvironment(*base, m_dataFolder, m_workspace).python() : base;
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
        const PackageEnvironment packages(*python, m_dataFolder, m_workspace);
        packagesInUse = packages.keepInUse();
        python = packages.python();
    }

    const QString &root = m_workspace.root();
    const ScanFindings findings = m_workspace.findings();
    const GitGuard git(root, findings.rebuildable, stop);
    if (stop.stop_requested())
        return JobResult{.process = {.end = ProcessResult::End::Stopped}};
    JobResult result{.sandboxed = m_policy.enabled && problem().isEmpty()};
    QStringList command = job.command;
    std::optional<ScratchFolder> scratch;
    if (result.sandboxed) {
        if (!m_workspace.lineage().borrowed.isEmpty() && canOverlay())
            scratch.emplace(m_dataFolder);
        Result<SandboxLayout> layout = layoutFor(job, python, scratch ? scratch->path() : QString());
        if (!layout)
            return failure(layout.error());
        layout->readOnly = git.guardedPaths() + unchangeablePaths(root, findings);
        for (const Mount &mount : std::as_const(layout->mounts)) {
            if (mount.kind == Mount::Kind::Writable && mount.source != root)
                layout->readOnly += GitGuard(mount.source, {}, stop).guardedPaths();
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
    result.git = git.disarmAdditions();
    return result;
}

} // namespace reins
