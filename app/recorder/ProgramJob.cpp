#include "recorder/ProgramJob.h"

#include "secrets/SecretFiles.h"
#include "util/Tr.h"
#include "workspace/Paths.h"
#include "workspace/Python.h"

#include <QDir>
#include <QStandardPaths>

namespace reins {

static QList<Mount> mountsOfNamedFile(const QString &path)
{
    const Result<Python> program = Python::find(path);
    if (!program)
        return {{Mount::Kind::ReadOnly, QFileInfo(path).canonicalFilePath(), path}};
    QList<Mount> mounts = program->mounts;
    QFile script(path);
    const QByteArray firstLine = script.open(QIODevice::ReadOnly) ? script.readLine(1024) : QByteArray();
    if (firstLine.startsWith("#!/"))
        mounts += Python::find(QFile::decodeName(firstLine.sliced(2).trimmed().split(' ').first()))
                      .value_or(Python())
                      .mounts;
    // A package may bring a program that needs the files around it.
    if (const qsizetype inner = path.indexOf("/site-packages/"); inner > 0) {
        const QString packages = path.first(inner) + "/site-packages";
        mounts.append({Mount::Kind::ReadOnly, QFileInfo(packages).canonicalFilePath(), packages});
    }
    return mounts;
}

static QList<Mount> mountsOfCommand(const QStringList &command, const Workspace &workspace)
{
    // Code may have written anything there, links included.
    const auto isInWorkspace = [places = QStringList(workspace.root())
                                         + workspace.lineage().ancestors](const QString &path) {
        return std::ranges::any_of(places, [&path](const QString &place) { return isWithin(path, place); });
    };
    QList<Mount> mounts;
    for (const QString &word : command) {
        const QString path = QDir::cleanPath(QDir(workspace.origin()).absoluteFilePath(word));
        if (!isInWorkspace(path) && QFileInfo(path).isFile() && !isSecretFile(path))
            mounts += mountsOfNamedFile(path);
    }
    mounts.removeIf(
        [&](const Mount &mount) { return isInWorkspace(mount.target) || isWithin(mount.target, "/usr"); });
    return mounts;
}

QString sandboxAdvice()
{
    return Tr::tr(
        "In the sandbox a program has no input, writes only in its workspace, and sees only the files that "
        "its command names. --read-dir shows it a folder, and --grant-env gives it a variable.");
}

QString findProgram(const Program &program, const QString &workingFolder)
{
    const QString &name = program.command.first();
    if (name.contains(u'/'))
        return QDir::cleanPath(QDir(workingFolder).absoluteFilePath(name));
    const QString recorded =
        program.folder.isEmpty() ? QString() : QStandardPaths::findExecutable(name, {program.folder});
    return recorded.isEmpty() ? QStandardPaths::findExecutable(name) : recorded;
}

Result<JobResult> runInSandbox(Sandbox &sandbox, const Program &program, const Routes &routes, quint16 port,
                               std::chrono::seconds timeout, const std::stop_token &stop)
{
    QStringList command = program.command;
    command.first() = findProgram(program, sandbox.workspace().rootForCode());
    if (command.first().isEmpty())
        return failure(Tr::tr("There is no program %1 on the PATH.").arg(program.command.first()));
    SandboxPolicy policy = sandbox.policy();
    policy.hosts.append("127.0.0.1:" + QString::number(port));
    sandbox.setPolicy(policy);
    return sandbox.run(
        {.command = routes.commandFor(port, command),
         .mounts = mountsOfCommand(command, sandbox.workspace()),
         .mostCharacters = 4000,
         .title = program.commandLine(),
         .timeoutSeconds = int(timeout.count()),
         // The repository is a copy.
         .access = QFileInfo(sandbox.workspace().absolute(".git")).isDir() ? Access::Git : Access::None,
         .variables = routes.environmentFor(port, Routes::variablesInSandbox()),
         .programFolders = program.folder.isEmpty() ? QStringList() : QStringList(program.folder)},
        stop);
}

} // namespace reins
