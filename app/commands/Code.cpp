#include "agent/Effects.h"
#include "commands/Families.h"
#include "commands/JobText.h"
#include "sandbox/Sandbox.h"
#include "util/PythonBlock.h"
#include "util/System.h"
#include "util/Tr.h"
#include "workspace/TextFile.h"

#include <QFileInfo>

namespace reins {

namespace {

using SharedSandbox = std::shared_ptr<Sandbox>;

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
    plan.job.title = *path;
    plan.job.life = Job::Life::MayLast;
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
    return CodePlan{.job = {.command = {python->program, "-"},
                            .input = code.toUtf8(),
                            .title = "python",
                            .life = Job::Life::MayLast},
                    .preview = {.kind = CommandPreview::Kind::Source, .text = code, .fileName = "code.py"}};
}

Result<CodePlan> planCheck(const Sandbox & /*sandbox*/, const QJsonObject &args)
{
    // Linux takes 128 KiB in one argument.
    constexpr qsizetype longestCommand = 120'000;
    const QString command = args.value("command").toString();
    if (command.trimmed().isEmpty() || command.contains(QChar::Null))
        return failure("The command is empty, or has a NUL character in it.");
    if (command.toUtf8().size() > longestCommand)
        return failure("The command is too long. Write it to a file, and run that.");
    return CodePlan{
        .job = {.command = {shellProgram(), "-c", command}, .title = command},
        .preview = {.kind = CommandPreview::Kind::Source, .text = command, .fileName = "command.sh"}};
}

/// None for an access that the run's code has anyway.
Result<Access> accessAskedFor(const QJsonObject &args, const SandboxPolicy &policy)
{
    const QString name = args.value("access").toString().trimmed().toLower();
    const std::optional<Access> access =
        QStringList{"", "default", "sandbox"}.contains(name) ? Access::None : enumNamed<Access>(name);
    if (!access)
        return failure(R"(The access must be "git", "network" or "outside", or be left out.)");
    return !policy.enabled || (policy.network && access == Access::Network) ? Access::None : *access;
}

Result<CodePlan> planShell(const Sandbox &sandbox, const QJsonObject &args)
{
    constexpr int longestTimeout = 3600;
    const SandboxPolicy policy = sandbox.policy();
    Result<CodePlan> plan = planCheck(sandbox, args);
    const Result<Access> access = accessAskedFor(args, policy);
    if (!plan || !access)
        return failure(plan ? access.error() : plan.error());
    const bool background = args.value("background").toBool();
    if (background && *access != Access::None)
        return failure("A command with more access cannot run in the background. Ask for one or the other.");
    plan->job.access = *access;
    plan->job.life = background ? Job::Life::Background : Job::Life::MayLast;
    plan->job.timeoutSeconds = static_cast<int>(std::clamp<qint64>(
        args.value("timeout").toInteger(), 0, std::max(longestTimeout, policy.timeoutSeconds)));
    return plan;
}

std::optional<Escalation> escalationOfShell(const SandboxPolicy &policy, const QJsonObject &args)
{
    const Access access = accessAskedFor(args, policy).value_or(Access::None);
    const QString rule = nameOf(access) + ": " + args.value("command").toString();
    switch (access) {
    case Access::Git:
        return Escalation{
            .question = Tr::tr("Let this one command commit under your name, and change git's branches?"),
            .exactRule = rule};
    case Access::Network:
        return Escalation{.question =
                              Tr::tr("Let this one command use the whole network, local addresses included?"),
                          .exactRule = rule};
    case Access::Outside:
        return Escalation{
            .question =
                Tr::tr("Let this one command run outside the sandbox, with all your files and the network?"),
            .leavesSandbox = true};
    case Access::None:
        break;
    }
    return std::nullopt;
}

/// For the code strategy, after a program has failed to connect.
Result<CodePlan> planPythonWithNetwork(const Sandbox &sandbox, const QJsonObject &args)
{
    Result<CodePlan> plan = planPython(sandbox, args);
    if (plan)
        plan->job.access = Access::Network;
    return plan;
}

CodeOutcome runPlannedCode(Sandbox &sandbox, Result<CodePlan> plan, const std::stop_token &stop)
{
    if (!plan)
        return {CommandResult::failed(plan.error()), {}};
    // Command::mustAsk has seen to that.
    plan->job.approvedOutside = true;
    const Result<JobResult> result = sandbox.run(plan->job, stop);
    if (!result)
        return {CommandResult::failed(result.error()), {}};
    return {describeJob(*result, plan->job, sandbox, plan->remark), result->remarkOnGit()};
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
    else if (reach.isEmpty() && plan && plan->job.access == Access::Git)
        reach = Tr::tr("It cannot change hooks or settings. A rewind restores the branches and stashes.");
    else if (reach.isEmpty() && plan && plan->job.access == Access::Outside)
        reach = Tr::tr("What it changes outside the workspace cannot be undone.");
    else if (reach.isEmpty() && (sandbox.policy().network || (plan && plan->job.access == Access::Network)))
        reach = Tr::tr("This code has the network, local addresses included.");
    preview.warning = (reach + u' ' + preview.warning).trimmed();
    return preview;
}

Command codeCommand(CommandSpec spec, const CommandSetup &setup, CodePlanner plan)
{
    const SharedSandbox &sandbox = setup.sandbox;
    spec.generates = {{"exit_code", ArgumentSpec::Type::Integer}};
    return {.spec = std::move(spec),
            .commandClass = classOfCode(setup.options.sandbox),
            .touches = Touches::AnyFile,
            .run = std::bind_front(runCodeCommand, sandbox, plan),
            .preview =
                [sandbox, plan](const QJsonObject &args, const KnownFile & /*known*/) {
                    return previewCode(*sandbox, plan(*sandbox, args));
                },
            .mustAsk = [sandbox] { return whyCodeMustAsk(*sandbox); }};
}

/// It goes beyond what the run was granted, so its class is the one that no mode covers.
Command pythonWithNetwork(const CommandSetup &setup)
{
    Command command = codeCommand({"execute_python_with_network",
                                   "Run a Python file again, in the sandbox but with the network.",
                                   {{"filename", ArgumentSpec::Type::Path}}},
                                  setup, planPythonWithNetwork);
    command.commandClass = CommandClass::External;
    command.offer = Offer::ToCommands;
    command.spec.traits.approvalQuestion =
        Tr::tr("The program could not connect. Run it again with the network?");
    return command;
}

Command shellCommand(const CommandSetup &setup, const QString &reach)
{
    using enum ArgumentSpec::Type;
    const SandboxPolicy &policy = setup.options.sandbox;
    QList<ArgumentSpec> arguments{
        {"command"},
        {"timeout", Integer, false, QString("Seconds, if it needs more than %1.").arg(policy.timeoutSeconds),
         true},
        {"background", Boolean, false, "For a server, or a program to type to. It returns at once.", true,
         "server|background"}};
    if (policy.enabled) {
        arguments.append(
            {"access", Text, false,
             R"(Asks the user for more, for this command only: "git" to commit or change branches, "network", or "outside" for no sandbox.)",
             true, R"(\bcommit|\bbranch|\binstall|\bdownload)"});
    }
    Command command =
        codeCommand({"execute_shell", "Run a shell command" + reach, arguments, {"bash"}}, setup, planShell);
    command.spec.generates.append({"process", Integer, false});
    command.spec.traits.verb = Tr::tr("Run");
    command.spec.traits.shown = CommandTraits::Shown::LastLines;
    command.escalation = std::bind_front(escalationOfShell, policy);
    return command;
}

} // namespace

QList<Command> codeCommands(const CommandSetup &setup)
{
    const SandboxPolicy &policy = setup.options.sandbox;

    const QString reach = policy.enabled && !policy.network && policy.hosts.isEmpty()
                              ? QString(", with no network.")
                              : QString(".");
    // The user wrote the check, so it is never held for its class.
    Command check = codeCommand({"run_check", "Run the user's check.", {{"command"}}}, setup, planCheck);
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
                    setup, planPythonCode),
        codeCommand(
            {"execute_python_file", "Run a Python file" + reach, {{"filename", ArgumentSpec::Type::Path}}},
            setup, planPython),
        shellCommand(setup, reach),
    };
}

} // namespace reins
