#include "commands/JobText.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace reins {

namespace {

bool mentionsAny(const QString &text, const QStringList &phrases)
{
    return std::ranges::any_of(phrases, [&text](const QString &phrase) { return text.contains(phrase); });
}

QString stateOfJob(const JobResult &result, int timeoutSeconds)
{
    const ProcessResult &process = result.process;
    if (!result.stoppedBecause.isEmpty())
        return result.stoppedBecause;
    if (process.end == ProcessResult::End::TimedOut)
        return QString("Timed out after %1 s, and was ended with all that it had started.")
            .arg(timeoutSeconds);
    if (process.end == ProcessResult::End::Stopped)
        return "Stopped by the user before it finished.";
    if (result.isRunning)
        return QString("It is running as process %1. Use read_process and stop_process on it.")
            .arg(result.number);
    const QString exit = QString("Exit code %1.").arg(process.exitCode);
    return result.lasts
               ? exit
                     + QString(
                           " What it started goes on as process %1. Use read_process and stop_process on it.")
                           .arg(result.number)
               : exit;
}

/// For mistakes that models often make.
QString hintOnCode(const QString &errors)
{
    const auto mentions = std::bind_front(mentionsAny, errors);
    if (mentions(QStringList{"EOFError"}))
        return "Standard input is closed, so nobody can type. Put the values in the code, or use ask_user "
               "first.";
    if (errors.contains("python: command not found"))
        return "Python is called python3 here.";
    if (errors.contains("SyntaxError")
        && mentions(QStringList{"; for ", "; if ", "; with ", "; def ", "; while ", ";for ", ";with "}))
        return "A block cannot follow a semicolon. Write each statement on a line of its own, and indent the "
               "blocks.";
    if (errors.contains("NameError") && errors.count("  File \"") == 1 && errors.contains("<stdin>"))
        return "The mistake is in the code that you just sent, and not in any file. It runs by itself, so it "
               "must import what it uses.";
    if (mentions(QStringList{"ModuleNotFoundError", "No module named"}))
        return "That module is not installed for this Python. If a package provides it, use "
               "install_python_package with the package's name, which may differ from the module's.";
    if (mentions(QStringList{"externally-managed-environment", "pip: command not found"}))
        return "Use install_python_package instead of pip.";
    return {};
}

/// Names the access that a failure lacked, which the program's own message cannot.
QString hintOnAccess(const JobResult &result, const QString &printed, const Job &job,
                     const SandboxPolicy &policy)
{
    static const QRegularExpression inGit(
        R"((\.git/|index\.lock|repository database|temporary file).*(Read-only file system|Device or resource busy)|insufficient permission for adding an object)");
    const QString askFor = R"(Run it with execute_shell and the access "%1", which the user must approve.)";
    if (!result.refusedHosts.isEmpty())
        return QString("The sandbox refused to reach %1, and has offered the user to grant that. ")
                   .arg(result.refusedHosts.join(", "))
               + askFor.arg("network");
    if (printed.contains(inGit) && job.access == Access::None)
        return "In the sandbox, code cannot write to a .git. " + askFor.arg("git");
    if (job.access == Access::Git && printed.contains("config")
        && printed.contains("Device or resource busy"))
        return "Git's settings cannot be changed with this access. The changes to branches and commits were "
               "kept.";
    if (mentionsAny(printed, {"Read-only file system", "Device or resource busy"}))
        return "Code may write to the workspace, /tmp and its own home folder, but not to a .git, to git's "
               "hooks and settings or to the "
               "system's folders. Nor may it change a file that has a hard link outside or that could not be "
               "backed up; use a file "
               R"(command for that. Anything else needs the access "outside".)";
    if (!policy.network && job.access != Access::Network
        && mentionsAny(printed, {"Network is unreachable", "name resolution", "Could not resolve",
                                 "Name or service not known", "EAI_AGAIN", "UnknownHostException"}))
        return "Code has no network in this run. " + askFor.arg("network");
    if (!policy.network && job.access != Access::Network && mentionsAny(printed, {"localhost", "127.0.0.1"})
        && mentionsAny(printed, {"Connection refused", "Failed to connect", "ECONNREFUSED"}))
        return "The sandbox has a localhost of its own, with only the servers that you have started. For one "
               "of the user's: "
               + askFor.arg("network");
    return {};
}

/// The folders of the user's own programs and files that a command has looked for in vain.
QStringList foldersMissedIn(const QString &errors, const Workspace &workspace)
{
    constexpr qsizetype mostNamed = 3;
    static const QRegularExpression program(
        R"(([\w.+-]+): (?:command )?not found$|env: \W{1,3}([\w.+-]+)\W{1,3}: No such file)",
        QRegularExpression::MultilineOption);
    static const QRegularExpression path(R"((?<![\w.])/[^\s:'"`]+)");
    QStringList folders;
    for (const QRegularExpressionMatch &match : program.globalMatch(errors)) {
        if (const QString found = QStandardPaths::findExecutable(match.captured(match.lastCapturedIndex()));
            !found.isEmpty())
            folders.append(QFileInfo(found).path());
    }
    for (const QString &line : errors.split(u'\n').filter("No such file or directory").mid(0, mostNamed)) {
        for (const QRegularExpressionMatch &match : path.globalMatch(line)) {
            const QFileInfo file(QFileInfo(match.captured()).canonicalFilePath());
            // Credentials lie in hidden folders and in the system's, and code can print any path.
            static const QRegularExpression offered(
                R"(^(?!.*/\.)/(home|root|opt|srv|mnt|media|data|nix|snap)/)");
            if (file.filePath().contains(offered))
                folders.append(file.isDir() ? file.filePath() : file.path());
        }
    }
    folders.removeDuplicates();
    folders.removeIf([&workspace](const QString &folder) {
        return isWithin(QDir::homePath(), folder) || isWithin(folder, "/usr") || isWithin(folder, "/bin")
               || isWithin(folder, workspace.root()) || isWithin(folder, workspace.origin());
    });
    return folders.mid(0, mostNamed);
}

} // namespace

CommandClass classOfCode(const SandboxPolicy &policy)
{
    if (!policy.enabled)
        return CommandClass::External;
    return policy.network ? CommandClass::Network : CommandClass::Change;
}

CommandResult describeJob(const JobResult &result, const Job &job, const Sandbox &sandbox,
                          const QString &remark)
{
    const ProcessResult &process = result.process;
    const SandboxPolicy policy = sandbox.policy();
    CommandResult described{.ok = (result.isRunning || process.succeeded()) && result.stoppedBecause.isEmpty()
                                  && result.gitProblem.isEmpty(),
                            .missedHosts = result.refusedHosts,
                            .refMoves = result.refMoves};
    QStringList parts{(stateOfJob(result, job.timeoutSeconds > 0 ? job.timeoutSeconds : policy.timeoutSeconds)
                       + u' ' + remark)
                          .trimmed()};
    const auto addStream = [&parts](const QString &label, const QString &text) {
        if (!text.isEmpty())
            parts.append(label + text.chopped(text.endsWith(u'\n') ? 1 : 0));
    };
    addStream("stdout:\n", process.output);
    addStream("stderr:\n", process.errors);
    if (parts.size() == 1)
        parts.append("There was no output.");

    // With 2>&1 or a terminal, errors are among the output.
    const QString printed = process.output.right(4000) + u'\n' + process.errors;
    QString hint = result.sandboxed && (!described.ok || !result.refusedHosts.isEmpty())
                       ? hintOnAccess(result, printed, job, policy)
                       : QString();
    if (!described.ok && result.sandboxed) {
        described.missedFolders = foldersMissedIn(printed, sandbox.workspace());
        described.missedFolders.removeIf([&policy](const QString &folder) {
            return std::ranges::any_of(policy.folders + policy.readOnlyFolders,
                                       std::bind_front(isWithin, folder));
        });
    }
    if (hint.isEmpty() && !described.missedFolders.isEmpty())
        hint =
            R"(That lies in a folder which the sandbox hides. The user has been offered to show it; or ask for the access "outside".)";
    if (hint.isEmpty() && !described.ok)
        hint = hintOnCode(process.errors);
    if (process.end == ProcessResult::End::TimedOut && job.life == Job::Life::MayLast)
        hint = R"(If it needs longer, give execute_shell a "timeout". For a server, set "background".)";
    parts << hint << result.remarkOnGit();
    parts.removeAll(QString());
    described.output = parts.join(u'\n');

    if (!result.isRunning)
        described.data["exit_code"] = process.exitCode;
    if (result.number > 0)
        described.data["process"] = result.number;
    if (result.lasts)
        described.data["running"] = true;
    if (process.end == ProcessResult::End::Stopped)
        described.data["stopped"] = true;
    if (!result.sandboxed)
        described.data["unsandboxed"] = true;
    return described;
}

} // namespace reins
