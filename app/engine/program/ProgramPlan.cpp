#include "engine/program/ProgramPlan.h"

#include "engine/run/RunPlan.h"
#include "recorder/ProgramJob.h"
#include "secrets/Hiding.h"
#include "secrets/SecretSettings.h"
#include "util/Tr.h"

#include <QFileInfo>

namespace reins {

QList<Secret> secretsInArguments(const QStringList &words)
{
    QList<Secret> secrets;
    for (QString option; const QString &word : words) {
        const bool hasName = word.contains(u'=');
        const QString name = hasName ? word.section(u'=', 0, 0).section(u' ', -1) : option;
        const QString value = word.section(u'=', hasName ? 1 : 0);
        if (value.startsWith("sk-") && !value.contains(u' '))
            secrets += secretsInKey("API key", value);
        else if (namesASecret(name) && !secretsInNamedValue(name, value).isEmpty())
            secrets.append({name, value});
        option = word.startsWith(u'-') && !hasName ? word : QString();
    }
    return secrets;
}

Result<> checkTrusted(const Program &program)
{
    if (program.command.isEmpty())
        return failure(Tr::tr("No program is named. To record one, use “record”."));
    if (program.isTrusted)
        return {};
    return failure(Tr::tr("This recording was imported, and you have not yet agreed to run its command: %1")
                       .arg(program.commandLine()));
}

/// Nothing stops a program that has the user's own key, and nothing asks them.
static Result<> planRecording(RunPlan &plan)
{
    RunOptions &options = plan.options;
    if (!QFileInfo(options.workspace).isDir())
        return failure(Tr::tr("There is no folder %1.").arg(options.workspace));
    Program &program = options.program;
    if (const QString found = findProgram(program, options.workspace);
        !found.isEmpty() && !program.command.first().contains(u'/'))
        program.folder = QFileInfo(found).path();
    const Redactor redactor = redactorOf(secretsInEnvironment() + secretsInArguments(program.command));
    for (QString &word : program.command)
        word = redactor.text(word);
    Program shown = program;
    shown.command.first() = shown.command.first().section(u'/', -1);
    options.task = shown.commandLine();
    options.sandbox.enabled = false;
    options.approval.mode = ApprovalMode::All;
    // The first call tells which it is.
    options.baseUrl.clear();
    return {};
}

static Result<> planSandboxed(RunPlan &plan, const QString &dataFolder)
{
    if (!plan.options.sandbox.enabled)
        return failure(Tr::tr("Reins runs another program only in the sandbox, except to record it."));
    const Result<> server = plan.settleServer(dataFolder);
    return server ? Sandbox::probe() : server;
}

Result<RunPlan> planProgram(RunOptions options, const Secrets &secrets, const QString &dataFolder,
                            ProgramPlace place)
{
    if (const Result<> trusted = checkTrusted(options.program); !trusted)
        return failure(trusted.error());
    const bool isSandboxed = place == ProgramPlace::Sandbox;
    const Result<Routes> routes =
        isSandboxed ? Routes::make({}, {})
                    : Routes::make(options.baseUrl, QProcessEnvironment::systemEnvironment());
    const Result<ModelTable> models = routes ? ModelTable::load(dataFolder) : failure(routes.error());
    if (!models)
        return failure(models.error());
    RunPlan plan{.options = std::move(options), .secrets = secrets, .models = *models, .prompts = Prompts()};
    plan.program = std::make_shared<ProgramPlan>(
        ProgramPlan{.place = place, .command = plan.options.program.command, .routes = *routes});
    if (const Result<> planned = isSandboxed ? planSandboxed(plan, dataFolder) : planRecording(plan);
        !planned)
        return failure(planned.error());

    const QString &folder = plan.options.workspace;
    const Result<Workspace> workspace = Workspace::open(
        folder.isEmpty() ? Workspace::makeFolderFor(plan.options.title()) : folder, dataFolder);
    if (!workspace)
        return failure(workspace.error());
    plan.workspace = *workspace;
    plan.options.workspace = workspace->root();
    plan.workspace.setLineage(plan.options.lineage, true);
    plan.sandbox = std::make_shared<Sandbox>(plan.workspace, plan.options.sandboxInForce(), dataFolder);
    return plan;
}

} // namespace reins
