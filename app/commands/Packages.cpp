#include "commands/Blocking.h"
#include "commands/Families.h"
#include "sandbox/PackageEnvironment.h"
#include "sandbox/Sandbox.h"
#include "sandbox/Toolchains.h"
#include "util/Tr.h"

#include <QRegularExpression>

namespace reins {

namespace {

/// One name with its extras and versions. pip would take much more: options, paths, archives and URLs.
Result<QString> checkedRequirement(const QString &text)
{
    constexpr qsizetype longestRequirement = 200;
    static const QString name = "[a-z0-9](?:[a-z0-9._-]*[a-z0-9])?";
    static const QString version = "(?:[=!~]=|[<>]=?) ?[0-9][a-z0-9.*+!]*";
    static const QRegularExpression form(
        QString(R"(^%1 ?(?:\[%1(?:, ?%1)*\])? ?(?:%2(?: ?, ?%2)*)?$)").arg(name, version),
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression archive(R"(\.(whl|zip|tar|t[gblx]z|tar\.\w+) ?($|[\[=<>!~]))",
                                            QRegularExpression::CaseInsensitiveOption);
    QString requirement = text.simplified();
    if (requirement.size() > longestRequirement || !requirement.contains(form)
        || requirement.contains(archive)) {
        return failure(
            "Give one package's name, with extras and a version if you need them, such as requests or "
            "pandas[excel]==2.2.1. Options, paths and URLs are not taken.");
    }
    return requirement;
}

CommandResult describeInstall(const QString &requirement, const ProcessResult &pip)
{
    if (pip.succeeded()) {
        const QString lastLine = pip.output.trimmed().section('\n', -1);
        const QString news = lastLine.startsWith("Successfully") ? lastLine + '.' : "It was there already.";
        return {.output = QString("%1 is installed, and code can import it. %2\n%3")
                              .arg(requirement, news, pip.errors)
                              .trimmed()};
    }
    QString cause = pip.errors.trimmed();
    if (pip.end != ProcessResult::End::Exited)
        cause = pip.end == ProcessResult::End::Stopped ? QString("Stopped by the user.")
                                                       : QString("It took too long.");
    else if (cause.contains("Retrying") || cause.contains("Could not fetch URL"))
        cause +=
            "\nThe package index could not be reached. The user should check the network and pip's settings.";
    else if (cause.contains("No matching distribution"))
        cause += "\nCheck the version, and the name: it may differ from the module's, as beautifulsoup4 does "
                 "from bs4.";
    return CommandResult::failed(
        QString("%1 was not installed, and nothing was changed.\n%2").arg(requirement, cause));
}

Result<CommandResult> installPackage(const std::shared_ptr<const Sandbox> &sandbox, const QString &dataFolder,
                                     const QJsonObject &args, const std::stop_token &stop)
{
    const Result<QString> requirement = checkedRequirement(args["name"].toString());
    if (!requirement)
        return failure(requirement.error());
    SandboxPolicy policy = sandbox->policy();
    if (const auto project =
            policy.python.isEmpty() ? ProjectEnvironment::find(sandbox->workspace()) : std::nullopt) {
        return failure(
            QString(
                "This project has a virtual environment of its own. Install into that with execute_shell: "
                "\"%1/bin/python -m pip install '%2'\", with the access \"network\".")
                .arg(project->folder.section(u'/', -1), *requirement));
    }
    const Result<Python> base = Python::find(policy.python);
    if (!base)
        return failure(base.error());
    // Where the sandbox cannot start, Command::mustAsk has had the user approve this.
    policy.enabled = policy.enabled && sandbox->problem().isEmpty();
    const Result<ProcessResult> pip =
        PackageEnvironment(*base, dataFolder, sandbox->workspace()).install(*requirement, policy, stop);
    if (!pip)
        return failure(pip.error());
    return describeInstall(*requirement, *pip);
}

QString whyInstallMustAsk(const std::shared_ptr<const Sandbox> &sandbox)
{
    const QString problem = sandbox->problem();
    if (problem.isEmpty())
        return {};
    return Tr::
        tr("%1 If you approve, the package is installed outside the sandbox, where its code has your files.")
            .arg(problem);
}

CommandPreview previewInstall(const QJsonObject & /*args*/, const KnownFile & /*known*/)
{
    return {.warning = Tr::tr("Check the name: anyone can publish a package, and this one will stay for "
                              "later runs in this workspace.")};
}

} // namespace

QList<Command> packageCommands(const CommandSetup &setup)
{
    const SandboxPolicy &policy = setup.options.sandbox;
    const std::shared_ptr<const Sandbox> sandbox = setup.sandbox;
    // As a reader of the workspace, it keeps its place in a plan before the code that needs the package.
    return {{.spec = {.name = "install_python_package",
                      .description = "Install a package with pip.",
                      .arguments = {{"name"}},
                      .readsWorkspace = true,
                      .traits = {.store = CommandTraits::Store::Packages, .changesStore = true}},
             .commandClass = policy.enabled ? CommandClass::Network : CommandClass::External,
             .run = blocking(std::bind_front(installPackage, sandbox, setup.dataFolder)),
             .preview = previewInstall,
             .mustAsk = std::bind_front(whyInstallMustAsk, sandbox)}};
}

} // namespace reins
