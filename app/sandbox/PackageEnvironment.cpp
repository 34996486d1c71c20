#include "sandbox/PackageEnvironment.h"

#include "sandbox/PipSettings.h"
#include "util/Folders.h"
#include "util/System.h"
#include "util/Tr.h"
#include "workspace/Paths.h"

#include <QCryptographicHash>
#include <QDir>
#include <QLockFile>
#include <QResource>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QUuid>

namespace reins {

namespace {

constexpr std::chrono::seconds leastInstallTime = std::chrono::minutes(10);
constexpr qsizetype keptPipBytes = 4096;
/// The exit code by which install_package.py says so.
constexpr int venvIsMissing = 90;

/// The interpreter's own file is part of the name, since an upgrade to the next Python needs new packages.
QString environmentNameFor(const Python &base)
{
    const QFileInfo real(QFileInfo(base.program).canonicalFilePath());
    const QByteArray identity = (base.program + '\n' + real.filePath()).toUtf8();
    const QByteArray hash = QCryptographicHash::hash(identity, QCryptographicHash::Sha256);
    return real.fileName() + '-' + QString::fromLatin1(hash.toHex().left(8));
}

/// Nothing if the lock cannot be had. Closing the file releases it.
std::unique_ptr<QFile> lockUseOf(const QString &folder, bool (*lock)(const QFileDevice &))
{
    auto file = std::make_unique<QFile>(folder + "/use.lock");
    if (!file->open(QIODevice::ReadWrite) || !lock(*file))
        return nullptr;
    return file;
}

} // namespace

PackageEnvironment::PackageEnvironment(Python base, const QString &dataFolder, const Workspace &workspace)
    : m_base(std::move(base))
    , m_dataFolder(realPath(dataFolder, QDir::currentPath()).value_or(dataFolder))
    , m_folder(realPath(packageFolderOf(m_dataFolder, workspace.origin()), "/").value_or(m_dataFolder) + u'/'
               + environmentNameFor(m_base))
{
}

Python PackageEnvironment::python() const
{
    if (!QFileInfo::exists(current()))
        return m_base;
    // A package can change the environment's links, so they must not decide what is mounted.
    Python python = m_base;
    python.program = current() + "/bin/python";
    python.mounts.append({Mount::Kind::ReadOnly, current(), current()});
    python.programFolders.prepend(current() + "/bin");
    return python;
}

std::unique_ptr<QFile> PackageEnvironment::keepInUse() const
{
    return lockUseOf(m_folder, lockShared);
}

Result<ProcessResult> PackageEnvironment::install(const QString &requirement, const SandboxPolicy &policy,
                                                  const std::stop_token &stop) const
{
    QDir().mkpath(m_folder);
    QLockFile turn(m_folder + "/install.lock");
    turn.setStaleLockTime(0);
    while (!turn.tryLock(std::chrono::milliseconds(100))) {
        if (turn.error() != QLockFile::LockFailedError)
            return failure(Tr::tr("Cannot write to %1.").arg(m_folder));
        if (stop.stop_requested())
            return ProcessResult{.end = ProcessResult::End::Stopped};
    }
    const auto tidy = qScopeGuard([this] { QDir(draft()).removeRecursively(); });
    if (const Result<> made = makeDraft(stop); !made)
        return failure(made.error());
    Result<ProcessResult> pip = runProcess(pipRequest(requirement, policy), stop);
    if (pip && pip->exitCode == venvIsMissing) {
        return failure(Tr::tr("%1 cannot make a virtual environment. The user can mend that with \"sudo apt "
                              "install python3-venv\", or by choosing another Python.")
                           .arg(m_base.program));
    }
    if (!pip || !pip->succeeded())
        return pip;
    if (const Result<> adopted = adoptDraft(); !adopted)
        return failure(adopted.error());
    deleteRetired();
    return pip;
}

Result<> PackageEnvironment::makeDraft(const std::stop_token &stop) const
{
    if (!QDir(draft()).removeRecursively() || !QDir().mkpath(draft()))
        return failure(Tr::tr("Cannot make the folder %1 anew.").arg(draft()));
    if (!QFileInfo::exists(current()))
        return {};
    // Hard links take no room, and pip replaces a file rather than writing into it.
    const Result<ProcessResult> copy = runProcess({.command = {"/bin/cp", "-alT", current(), draft()},
                                                   .timeout = leastInstallTime,
                                                   .outputBytes = keptPipBytes},
                                                  stop);
    if (stop.stop_requested())
        return failure(Tr::tr("Stopped by the user."));
    if (copy && copy->succeeded())
        return {};
    return failure(Tr::tr("Cannot copy %1: %2").arg(current(), copy ? copy->errors.trimmed() : copy.error()));
}

ProcessRequest PackageEnvironment::pipRequest(const QString &requirement, const SandboxPolicy &policy) const
{
    const PipSettings settings = PipSettings::ofUser();
    const qint64 memoryBytes = std::max(1, policy.memoryMiB) * 1024LL * 1024;
    ProcessRequest request{.command = {m_base.program, "-I", "-B", "-", draft(), current(), requirement},
                           .folder = draft(),
                           .environment = settings.variables,
                           .input = QResource(":/scripts/install_package.py").uncompressedData(),
                           .timeout = std::max(leastInstallTime, std::chrono::seconds(policy.timeoutSeconds)),
                           .memoryBytes = memoryBytes,
                           .outputBytes = keptPipBytes};
    request.environment.insert("PATH", "/usr/local/bin:/usr/bin:/bin");
    request.environment.insert("HOME", policy.enabled ? QString("/tmp") : QDir::homePath());
    request.environment.insert("LANG", "C.UTF-8");
    if (policy.enabled) {
        // A package's own code runs with the network, so it gets neither the workspace nor the run's grants.
        const SandboxLayout layout{.mounts = m_base.mounts + settings.mounts
                                             + QList{Mount{Mount::Kind::Writable, draft(), draft()}},
                                   .hidden = {m_dataFolder},
                                   .workingFolder = "/tmp",
                                   .network = true,
                                   .scratchBytes = memoryBytes};
        request.command = QStringList{QStandardPaths::findExecutable("bwrap")} + bubblewrapArguments(layout)
                          + request.command;
    }
    return request;
}

Result<> PackageEnvironment::adoptDraft() const
{
    const bool replaces = QFileInfo::exists(current());
    if (const Result<> moved = moveOrSwap(draft(), current()); !moved)
        return failure(Tr::tr("Cannot replace %1: %2.").arg(current(), moved.error()));
    if (replaces)
        QDir().rename(draft(), m_folder + "/retired-" + QUuid::createUuid().toString(QUuid::Id128));
    return {};
}

void PackageEnvironment::deleteRetired() const
{
    // Code that starts after this moment gets the new environment, so the lock need not be kept.
    if (!lockUseOf(m_folder, tryLockExclusively))
        return;
    for (const QFileInfo &folder : QDir(m_folder).entryInfoList({"retired-*"}, QDir::Dirs))
        QDir(folder.filePath()).removeRecursively();
}

} // namespace reins
