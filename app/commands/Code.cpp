#include "agent/Effects.h"
#include "commands/Families.h"
#include "util/PythonBlock.h"
#include "util/System.h"
#include "util/Tr.h"
#include "workspace/Sandbox.h"
#include "workspace/TextFile.h"

#include <QFileInfo>

namespace reins {

namespace {

using SharedSandbox = std::shared_ptr<const Sandbox>;

/// Code that is ready to run, and how it is shown.
struct CodePlan
{
    Job job;
    CommandPreview preview;
    /// Said to the model after the exit code.
    QString remark;
};

using CodePlanner = Result<CodePlan> (*)(const Sandbox &, const QJsonObject &);

struct CodeOutcome
{
    CommandResult result;
    QString warning;
};

/// Runs a program from standard input as if it were the file in its first argument.
constexpr QLatin1StringView runInputAsFile("import os, sys; del sys.argv[0]; __file__ = sys.argv[0]; "
                                           "sys.path[0] = os.path.dirname(__file__); "
                                           "exec(compile(sys.stdin.read(), __file__, 'exec'))");

Result<CodePlan> planPython(const Sandbox &sandbox, const QJsonObject &args)
{
    const Result<QString> path = sandbox.workspace().resolve(args.value("filename").toString());
    if (!path)
        return failure(path.error());
    const QString absolute = sandbox.workspace().rootForCode() + u'/' + *path;
    if (!QFileInfo::exists(sandbox.workspace().source(*path)))
        return failure(QString("%1 does not exist. Write the program first.").arg(*path));
    const Result<TextFile> file = TextFile::read(sandbox.workspace().source(*path), *path);
    if (!file)
        return failure(file.error());
    if (file->binary || !file->isComplete())
        return failure(QString("%1 is not Python source: it is binary, or over 16 MiB.").arg(*path));
    const QString source = file->plainText();
    const Result<std::optional<QString>> block = fencedPythonBlock(source);
    if (!block)
        return failure(block.error());
    const Result<Python> python = sandbox.python();
    if (!python)
        return failure(python.error());

    CodePlan plan{.job = {.command = {python->program, absolute}},
                  .preview = {.kind = CommandPreview::Kind::Source,
                              .text = source,
                              .fileName = *path,
                              .fingerprint = path->toUtf8() + ':' + file->fingerprint()},
                  .remark = QString("Run with %1.").arg(python->program)};
    // Python reads no UTF-16 file either.
    if (block->has_value() || file->encoding != QStringConverter::Utf8) {
        plan.job = {.command = {python->program, "-c", runInputAsFile, absolute},
                    .input = block->value_or(source).toUtf8()};
    }
    if (block->has_value()) {
        plan.preview.warning = Tr::tr("Only the fenced Python block will run.");
        plan.remark += " Only the fenced block was run; the file should hold plain Python.";
    }
    return plan;
}

Result<CodePlan> planPythonCode(const Sandbox &sandbox, const QJsonObject &args)
{
    const QString code = args.value("code").toString();
    if (code.trimmed().isEmpty())
        return failure("The code is empty. Give the whole program.");
    const Result<Python> python = sandbox.python();
    if (!python)
        return failure(python.error());
    return CodePlan{.job = {.command = {python->program, "-"}, .input = code.toUtf8()},
                    .preview = {.kind = CommandPreview::Kind::Source, .text = code, .fileName = "code.py"}};
}

Result<CodePlan> planShell(const Sandbox & /*sandbox*/, const QJsonObject &args)
{
    // Linux takes 128 KiB in one argument.
    constexpr qsizetype longestCommand = 120'000;
    const QString command = args.value("command").toString();
    if (command.trimmed().isEmpty() || command.contains(QChar::Null))
        return failure("The command is empty, or has a NUL character in it.");
    if (command.toUtf8().size() > longestCommand)
        return failure("The command is too long. Write it to a file, and run that.");
    return CodePlan{
        .job = {.command = {shellProgram(), "-c", command}},
        .preview = {.kind = CommandPreview::Kind::Source, .text = command, .fileName = "command.sh"}};
}

QString describeEnd(const ProcessResult &process, const SandboxPolicy &policy)
{
    if (process.end == ProcessResult::End::TimedOut) {
        return QString("Timed out after %1 s, and was ended with all that it had started.")
            .arg(policy.timeoutSeconds);
    }
    if (process.end == ProcessResult::End::Stopped)
        return "Stopped by the user before it finished.";
    return QString("Exit code %1.").arg(process.exitCode);
}

/// Names the limit that a failure ran into, which the program's own message cannot.
QString hintForFailure(const JobResult &result, const SandboxPolicy &policy)
{
    const auto mentions = [&result](const QStringList &phrases) {
        return std::ranges::any_of(
            phrases, [&](const QString &phrase) { return result.process.errors.contains(phrase); });
    };
    if (mentions({"EOFError"}))
        return "Standard input is closed, so nobody can type. Put the values in the code, or use ask_user "
               "first.";
    if (mentions({"python: command not found"}))
        return "Python is called python3 here.";
    if (mentions({"SyntaxError"})
        && mentions({"; for ", "; if ", "; with ", "; def ", "; while ", ";for ", ";with "}))
        return "A block cannot follow a semicolon. Write each statement on a line of its own, and indent the "
               "blocks.";
    if (mentions({"NameError"}) && result.process.errors.count("  File \"") == 1 && mentions({"<stdin>"}))
        return "The mistake is in the code that you just sent, and not in any file. It runs by itself, so it "
               "must import what it uses.";
    if (mentions({"ModuleNotFoundError", "No module named"}))
        return "That module is not installed for this Python. If a package provides it, use "
               "install_python_package with the package's name, which may differ from the module's.";
    if (mentions({"externally-managed-environment", "pip: command not found", "No matching distribution",
                  "Could not install packages"}))
        return "Use install_python_package instead of pip.";
    if (mentions({"MemoryError", "Cannot allocate memory", "bad_alloc"}))
        return QString("A process may use %1 MiB of memory.").arg(policy.memoryMiB);
    if (result.sandboxed && mentions({"Read-only file system", "Device or resource busy"}))
        return "Code may write to the workspace, but not to a .git, to git's hooks or to the system's "
               "folders. Nor may it "
               "change a file that has a hard link outside or that could not be backed up; use a file "
               "command for that.";
    if (result.sandboxed && !policy.network
        && mentions(
            {"Network is unreachable", "name resolution", "Could not resolve", "Name or service not known"}))
        return "Code has no network in this run. Only the user can grant it.";
    return {};
}

CodeOutcome describeJob(const JobResult &result, const QString &remark, const SandboxPolicy &policy)
{
    const ProcessResult &process = result.process;
    QStringList parts{(describeEnd(process, policy) + u' ' + remark).trimmed()};
    const auto addStream = [&parts](const QString &label, const QString &text) {
        if (!text.isEmpty())
            parts.append(label + text.chopped(text.endsWith(u'\n') ? 1 : 0));
    };
    addStream("stdout:\n", process.output);
    addStream("stderr:\n", process.errors);
    if (parts.size() == 1)
        parts.append("There was no output.");
    if (const QString hint = hintForFailure(result, policy); !process.succeeded() && !hint.isEmpty())
        parts.append(hint);

    const QString warning = result.remarkOnGit();
    if (!warning.isEmpty())
        parts.append(warning);
    QJsonObject data{{"exit_code", process.exitCode}};
    if (process.end == ProcessResult::End::Stopped)
        data["stopped"] = true;
    if (!result.sandboxed)
        data["unsandboxed"] = true;
    return {{process.succeeded(), parts.join(u'\n'), data}, warning};
}

CodeOutcome runPlannedCode(const Sandbox &sandbox, Result<CodePlan> plan, const std::stop_token &stop)
{
    if (!plan)
        return {CommandResult::failed(plan.error()), {}};
    // Command::mustAsk has seen to that.
    plan->job.approvedOutside = true;
    const Result<JobResult> result = sandbox.run(plan->job, stop);
    if (!result)
        return {CommandResult::failed(result.error()), {}};
    return describeJob(*result, plan->remark, sandbox.policy());
}

Task<CommandResult> runCodeCommand(SharedSandbox sandbox, CodePlanner plan, QJsonObject args,
                                   Effects &effects)
{
    CodeOutcome outcome = co_await inWorker([sandbox, plan, args, stop = effects.stopToken()] {
        return runPlannedCode(*sandbox, plan(*sandbox, args), stop);
    });
    if (!outcome.warning.isEmpty())
        effects.note(Note::warning(outcome.warning));
    co_return outcome.result;
}

QString whyCodeMustAsk(const Sandbox &sandbox)
{
    const QString problem = sandbox.problem();
    if (problem.isEmpty())
        return {};
    return Tr::tr("%1 If you approve, this code runs outside the sandbox, with your files and the network.")
        .arg(problem);
}

CommandPreview previewCode(const Sandbox &sandbox, const Result<CodePlan> &plan)
{
    CommandPreview preview =
        plan ? plan->preview : CommandPreview{.warning = Tr::tr("This will fail: %1").arg(plan.error())};
    QString reach = whyCodeMustAsk(sandbox);
    if (!sandbox.policy().enabled)
        reach = Tr::tr("The sandbox is off: this code runs with your files and the network.");
    else if (reach.isEmpty() && sandbox.policy().network)
        reach = Tr::tr("This code has the network, local addresses included.");
    preview.warning = (reach + u' ' + preview.warning).trimmed();
    return preview;
}

CommandClass classOfCode(const SandboxPolicy &policy)
{
    if (!policy.enabled)
        return CommandClass::External;
    return policy.network ? CommandClass::Network : CommandClass::Change;
}

Command codeCommand(CommandSpec spec, const SharedSandbox &sandbox, CodePlanner plan)
{
    spec.generates = {{"exit_code", ArgumentSpec::Type::Integer}};
    return {.spec = std::move(spec),
            .commandClass = classOfCode(sandbox->policy()),
            .touches = Touches::AnyFile,
            .run = std::bind_front(runCodeCommand, sandbox, plan),
            .preview =
                [sandbox, plan](const QJsonObject &args, const KnownFile & /*known*/) {
                    return previewCode(*sandbox, plan(*sandbox, args));
                },
            .mustAsk = [sandbox] { return whyCodeMustAsk(*sandbox); }};
}

/// For the code strategy, after a program has failed to connect. It goes beyond what the run was granted, so
/// its class is the one that no mode covers.
Command pythonWithNetwork(const CommandSetup &setup)
{
    SandboxPolicy policy = setup.options.sandbox;
    policy.network = true;
    Command command =
        codeCommand({"execute_python_with_network",
                     "Run a Python file again, in the sandbox but with the network.",
                     {{"filename", ArgumentSpec::Type::Path}}},
                    std::make_shared<const Sandbox>(setup.workspace, policy, setup.dataFolder), planPython);
    command.commandClass = CommandClass::External;
    command.offer = Offer::ToCommands;
    command.spec.traits.approvalQuestion =
        Tr::tr("The program could not connect. Run it again with the network?");
    return command;
}

} // namespace

QList<Command> codeCommands(const CommandSetup &setup)
{
    const SandboxPolicy &policy = setup.options.sandbox;
    const auto sandbox = std::make_shared<const Sandbox>(setup.workspace, policy, setup.dataFolder);
    const QString reach = policy.enabled && !policy.network ? QString(", with no network.") : QString(".");
    // The user wrote the check, so it is never held for its class.
    Command check = codeCommand({"run_check", "Run the user's check.", {{"command"}}}, sandbox, planShell);
    check.commandClass = CommandClass::Free;
    check.offer = Offer::ToCommands;
    check.spec.traits.role = CommandTraits::Role::Check;
    return {
        check,
        pythonWithNetwork(setup),
        codeCommand({.name = "execute_python_code",
                     .description = "Run Python code of one or more lines, and see what it prints" + reach,
                     .arguments = {{"code"}},
                     .traits = {.standsInFor = "execute_python_file"}},
                    sandbox, planPythonCode),
        codeCommand(
            {"execute_python_file", "Run a Python file" + reach, {{"filename", ArgumentSpec::Type::Path}}},
            sandbox, planPython),
        codeCommand({"execute_shell", "Run a shell command" + reach, {{"command"}}, {"bash"}}, sandbox,
                    planShell),
    };
}

} // namespace reins
