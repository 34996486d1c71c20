#include "trial/Check.h"

#include "sandbox/Sandbox.h"
#include "secrets/Hiding.h"
#include "util/ScratchFolder.h"
#include "util/System.h"
#include "util/Tr.h"
#include "workspace/SecretSearch.h"
#include "workspace/Walk.h"

#include <QDir>

namespace reins::trial {

/// A link from total.txt to the expected total would pass any comparison. A virtual environment's links to
/// the system's programs do no harm, and nor do those that the task began with.
static QString linkLeadingOut(const Workspace &workspace, const TaskFiles &given)
{
    QString found;
    walkFolder(workspace.root(), [&](const WalkEntry &entry) {
        if (!entry.isLink())
            return true;
        const QString target = realPath(entry.path, workspace.root()).value_or(QString());
        const TaskFiles::Entry original = given.entries.value(entry.path);
        const bool asGiven =
            original.kind == TaskFiles::Kind::Link
            && realPath(QFile::decodeName(original.bytes), QFileInfo(workspace.absolute(entry.path)).path())
                       .value_or(QString())
                   == target;
        if (!isWithin(target, workspace.root()) && !isWithin(target, "/usr") && !asGiven)
            found = entry.path;
        return found.isEmpty();
    });
    return found;
}

static QStringList shellCommandFor(const QString &script)
{
    return {shellProgram(), "-c", script};
}

static Result<CheckResult> resultOfJob(const Result<JobResult> &job, int timeoutSeconds)
{
    if (!job)
        return failure(job.error());
    const ProcessResult &process = job->process;
    if (process.end == ProcessResult::End::Stopped)
        return failure(Tr::tr("The check was stopped."));
    if (process.succeeded())
        return CheckResult{true};
    if (!job->stoppedBecause.isEmpty())
        return CheckResult{false, job->stoppedBecause};
    const QString how = process.end == ProcessResult::End::TimedOut
                            ? Tr::tr("The check did not end in %1 s.").arg(timeoutSeconds)
                            : Tr::tr("The check exited with %1.").arg(process.exitCode);
    return CheckResult{false, (how + '\n' + process.output + process.errors).trimmed()};
}

Result<CheckResult> runCheck(const TrialTask &task, const QString &workspace, const SandboxPolicy &policy,
                             const QString &dataFolder, const std::stop_token &stop, const QString &answer,
                             const Lineage &lineage)
{
    Result<Workspace> opened = Workspace::open(workspace, dataFolder);
    if (!opened)
        return failure(opened.error());
    opened->setLineage(lineage, policy.enabled);
    if (const QString link = linkLeadingOut(*opened, task.files); !link.isEmpty())
        return CheckResult{
            false, Tr::tr("The link %1 leads out of the workspace, so the check was not run.").arg(link)};

    const ScratchFolder kit(dataFolder);
    const QString &source = kit.path();
    if (source.isEmpty() || !QFile::copy(":/scripts/check_imports.py", source + "/sitecustomize.py"))
        return failure(Tr::tr("The check's files cannot be put in %1.").arg(dataFolder));
    if (const Result<> written = task.checkFiles.writeTo(source + "/files"); !written)
        return failure(written.error());

    const TaskFiles answerFile{
        {{"answer", {.bytes = answer.isEmpty() ? QByteArray() : QByteArray(answer.toUtf8() + '\n')}}}};
    if (const Result<> written = answerFile.layOver(source); !written)
        return failure(written.error());
    const QString seen = policy.enabled ? QString("/check") : source;
    const QStringList variables{"CHECK_FILES=" + seen + "/files", "ANSWER_FILE=" + seen + "/answer",
                                "PYTHONSAFEPATH=1", "PYTHONPATH=" + seen};
    const Job job{.command = QStringList("/usr/bin/env") + variables + shellCommandFor(task.check),
                  .mounts = {{Mount::Kind::ReadOnly, source, seen}},
                  .mostCharacters = 2048};
    QList<Secret> secrets;
    for (const QString &folder : {opened->root(), source}) {
        SecretSearch search(folder);
        search.update();
        secrets += allOf(search.found());
    }
    Result<CheckResult> result =
        resultOfJob(Sandbox(*opened, policy, dataFolder).run(job, stop), policy.timeoutSeconds);
    if (result)
        result->reason = redactorOf(secrets).text(result->reason);
    return result;
}

static Result<CheckResult> checkAfter(const QString &script, const TrialTask &task,
                                      const SandboxPolicy &policy, const QString &dataFolder)
{
    const ScratchFolder scratch(dataFolder);
    if (scratch.path().isEmpty())
        return failure(Tr::tr("The task's files cannot be put in %1.").arg(dataFolder));
    const QString folder = scratch.path() + "/work";
    const Result<> written = task.files.writeTo(folder);
    const Result<Workspace> workspace =
        written ? Workspace::open(folder, dataFolder) : failure(written.error());
    if (!workspace)
        return failure(workspace.error());
    const Result<JobResult> job =
        Sandbox(*workspace, policy, dataFolder).run({.command = shellCommandFor(script)}, {});
    if (!job)
        return failure(job.error());
    if (!job->process.succeeded())
        return failure(Tr::tr("The solution failed. %1").arg(job->process.errors.trimmed()));
    return runCheck(task, folder, policy, dataFolder, {}, job->process.output.trimmed());
}

Result<> proveCheck(const TrialTask &task, const SandboxPolicy &policy, const QString &dataFolder)
{
    const Result<CheckResult> untouched = checkAfter("true", task, policy, dataFolder);
    if (!untouched)
        return failure(untouched.error());
    if (untouched->passed)
        return failure(Tr::tr("The check passes when nothing is done."));
    if (untouched->reason.contains("command not found"))
        return failure(Tr::tr("The check names a program that is missing. %1").arg(untouched->reason));
    if (task.solution.isEmpty())
        return {};
    const Result<CheckResult> solved = checkAfter(task.solution, task, policy, dataFolder);
    if (!solved)
        return failure(solved.error());
    return solved->passed ? Result<>()
                          : failure(Tr::tr("The solution does not pass. %1").arg(solved->reason));
}

} // namespace reins::trial
