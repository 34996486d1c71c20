#include "engine/gates/CommandGate.h"

#include "agent/Arguments.h"
#include "engine/fork/ForkOpening.h"
#include "engine/gates/Approval.h"
#include "sandbox/Sandbox.h"
#include "secrets/Hiding.h"
#include "secrets/SecretFiles.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

#include <future>

namespace reins {

/// Where a web command is headed; empty for any other.
static QUrl addressOf(const QJsonObject &args)
{
    const QString url = args["url"].toString().trimmed();
    return QUrl(url.isEmpty() || url.contains("://") ? url : "https://" + url);
}

/// The arguments of a branch's commands are filled in from data.
static Placeholders placeholdersFor(const EffectKey &effect)
{
    return effect.isInBranch() ? Placeholders::Allowed : Placeholders::Refused;
}

static HeldCommand heldCall(const Command &command, const QJsonObject &args, bool rulesApply)
{
    const std::optional<Escalation> more = command.escalation ? command.escalation(args) : std::nullopt;
    return {.call = {command.spec.name, args},
            .spec = command.spec,
            .commandClass = more ? more->commandClass : command.commandClass,
            .rulesApply = rulesApply && (!more || !more->likeCommand.isEmpty() || !more->exactRule.isEmpty()),
            .escalation = more};
}

/// The name by which rules cover it.
static QString ruleNameOf(const HeldCommand &held)
{
    return held.escalation ? held.escalation->likeCommand : held.call.name;
}

CommandGate::CommandGate(RunContext &run, Snapshots &snapshots, SecretGuard &secrets, ProcessWatch &processes)
    : m_run(run)
    , m_snapshots(snapshots)
    , m_secrets(secrets)
    , m_processes(processes)
    , m_specs(run.plan.specs())
{
}

QList<CommandSpec> CommandGate::offered() const
{
    return m_offered.get({m_specs, m_run.options().approval}, [this] {
        QList<CommandSpec> specs;
        for (qsizetype place = 0; const CommandSpec &spec : m_specs) {
            if (m_run.plan.commands.at(place++).offer == Offer::ToModel
                && !isDenied(spec, m_run.options().approval))
                specs.append(spec);
        }
        return specs;
    });
}

Task<CommandOutcome> CommandGate::pass(EffectKey effect, CommandCall call, bool own, Effects &inner)
{
    const Command *command = find(call.name, own);
    if (command)
        call.name = command->spec.name;
    const Result<QJsonObject> args = checked(effect, command, call);
    call.args = args.value_or(call.args);
    propose(effect, call, command, own);

    const RecordedEffect recorded = m_run.recorded(effect);
    const std::optional<DecisionEvent> earlier = recorded.latest<DecisionEvent>();
    if (recorded.find(EventType::Result) || (earlier && !recorded.approved()))
        co_return recorded.outcome();
    // A free command changes nothing, so starting it again is safe.
    if (recorded.inDoubt() && (!command || command->commandClass != CommandClass::Free))
        co_return recordResult(effect, recorded.outcome().result);
    if (!args)
        co_return recordResult(effect, CommandResult::failed(args.error()));

    if (const auto refusal = m_run.log.record().loops.refusalOf(call);
        refusal && !earlier && recorded.canLoop() && m_run.plan.serverTraits.servesSmallModels
        && command->commandClass != CommandClass::Free)
        co_return recordResult(effect, *refusal);

    m_run.control.haltIfPaused();
    DecisionEvent decision = earlier.value_or(DecisionEvent());
    if (!earlier)
        decision = co_await decide(effect, *command, call.args);
    if (decision.verdict == DecisionEvent::Verdict::Approved)
        decision = co_await prepare(effect, *command, decision);
    if (decision.verdict == DecisionEvent::Verdict::Approved)
        co_return co_await perform(effect, *command, decision, inner);

    m_run.append(decision, effect);
    CommandOutcome outcome = m_run.recorded(effect).outcome();
    if (outcome.kind == CommandOutcome::Kind::Rejected)
        recordResult(effect, outcome.result);
    co_return outcome;
}

const Command *CommandGate::find(const QString &name, bool own) const
{
    const CommandSpec *spec = findCommand(m_specs, name);
    if (!spec)
        return nullptr;
    const Command &command = m_run.plan.commands.at(spec - m_specs.constData());
    return command.offer == Offer::ToModel || (command.offer == Offer::ToCommands && own) ? &command
                                                                                          : nullptr;
}

Result<QJsonObject> CommandGate::checked(const EffectKey &effect, const Command *command,
                                         const CommandCall &call) const
{
    if (command && !isDenied(command->spec, m_run.options().approval)) {
        Result<QJsonObject> args = checkedArguments(effect, *command, call.args);
        if (args && m_run.options().approval.denies(addressOf(*args)))
            return failure(
                QString("The user has denied %1, so nothing was run.").arg(addressOf(*args).host()));
        return args;
    }
    const QString cause =
        command ? QString("The user has denied \"%1\"") : QString("There is no command \"%1\"");
    return failure(
        (cause + ", so nothing was run. The commands are: %2.").arg(call.name, listNames(offered())));
}

/// In the sandbox and in file commands, an ancestor's path leads to the fork. Anywhere else it is the real
/// thing.
static QString ancestorNamedIn(const QString &arguments, const Workspace &workspace,
                               const std::optional<Escalation> &more)
{
    if (workspace.rootForCode() != workspace.root() && !(more && more->leavesSandbox))
        return {};
    for (const QString &ancestor : workspace.lineage().ancestors) {
        const QString inJson = QString::fromUtf8(toJsonText(ancestor)).sliced(1).chopped(1);
        if (arguments.contains(QRegularExpression(QRegularExpression::escape(inJson) + R"((?![\w.-]))")))
            return ancestor;
    }
    return {};
}

Result<QJsonObject> CommandGate::checkedArguments(const EffectKey &effect, const Command &command,
                                                  const QJsonObject &args) const
{
    Result<QJsonObject> checked = checkArguments(command.spec, args, placeholdersFor(effect));
    if (!checked || command.commandClass == CommandClass::Free)
        return checked;
    const QString text = QString::fromUtf8(toJsonText(*checked));
    if (const QStringList names = namesInMarks(text); !names.isEmpty()) {
        return failure(
            QString(
                "Nothing was run, because %1 only stands for a value that you may not see. Leave that value "
                "where it is: edit the text around it, or let code read it from its file.")
                .arg(markFor(names.first())));
    }
    const Workspace &workspace = m_run.plan.workspace;
    if (const QString ancestor =
            command.touches == Touches::NamedFile
                ? QString()
                : ancestorNamedIn(text, workspace, heldCall(command, *checked, false).escalation);
        !ancestor.isEmpty())
        return failure(
            QString("Nothing was run, because %1 belongs to another run. Your workspace is now %2.")
                .arg(ancestor, workspace.root()));
    return checked;
}

void CommandGate::propose(const EffectKey &effect, const CommandCall &call, const Command *command, bool own)
{
    const RecordedEffect recorded = m_run.recorded(effect);
    if (const auto before = recorded.latest<CommandEvent>()) {
        if (before->call == call)
            return;
        if (recorded.find(EventType::Decision) || recorded.find(EventType::Result))
            throw StepDiverged();
    }
    m_run.append(
        CommandEvent{call, command ? heldCall(*command, call.args, false).commandClass : CommandClass::Free,
                     own},
        effect);
}

static DecisionEvent approvalByRules()
{
    return {DecisionEvent::Verdict::Approved, DecisionEvent::By::Rules};
}

/// Uses up one of the "next N" when nothing else covers the command.
bool CommandGate::letThrough(const HeldCommand &held)
{
    const ApprovalRules &rules = m_run.options().approval;
    if (!held.rulesApply || isDenied(held.spec, rules))
        return false;
    if (held.escalation && !held.escalation->exactRule.isEmpty())
        return rules.allowExactly.contains(held.escalation->exactRule);
    const bool allowedHost =
        held.commandClass == CommandClass::Network && rules.allows(addressOf(held.call.args));
    if (allowedHost || allowedByRules(rules, ruleNameOf(held), held.commandClass))
        return true;
    if (m_approvalsLeft == 0 || held.commandClass == CommandClass::External)
        return false;
    --m_approvalsLeft;
    return true;
}

Task<DecisionEvent> CommandGate::decide(EffectKey effect, const Command &command, QJsonObject args)
{
    QString reason;
    if (command.mustAsk)
        reason = co_await inWorker(command.mustAsk);
    if (reason.isEmpty() && ForkOpening::of(m_run.log.record()).holdsCommand(effect)
        && !isReadAhead(*m_run.recorded(effect).latest<CommandEvent>()))
        reason = Tr::tr("The fork holds this step's commands, so that you can change them.");
    const std::optional<Breakpoint> hit =
        m_run.log.record().breakpoints.firstHit(m_run.options().breakpoints, {.step = m_run.step()});
    const HeldCommand held = heldCall(command, args, reason.isEmpty() && !hit);
    if (letThrough(held))
        co_return approvalByRules();
    co_return co_await askUser(
        {.effect = effect, .breakpoint = hit ? hit->describe() : QString(), .subject = held}, command,
        reason);
}

QString CommandGate::riskOf(const Command &command, const QJsonObject &args)
{
    const QString file = args["filename"].toString();
    const Workspace &workspace = m_run.plan.workspace;
    const Result<QString> path =
        command.touches == Touches::NamedFile ? workspace.resolve(file) : failure(QString());
    if (path && m_hooks.include(workspace.absolute(*path)))
        return Tr::tr("Git runs or obeys %1, outside the sandbox, when you next use it.").arg(*path);
    return m_snapshots.unkeptWarning(command.touches, file);
}

Task<DecisionEvent> CommandGate::prepare(EffectKey effect, const Command &command, DecisionEvent decision)
{
    const QJsonObject args = decision.args.value_or(m_run.recorded(effect).outcome().call.args);
    co_await m_snapshots.take(ChangedBy::User, command.touches, args["filename"].toString());
    if (decision.by == DecisionEvent::By::User || command.touches != Touches::NamedFile
        || riskOf(command, args).isEmpty())
        co_return decision;
    const HeldCommand held = heldCall(command, args, false);
    decision = co_await askUser({.effect = effect, .subject = held}, command, {});
    if (decision.verdict == DecisionEvent::Verdict::Approved)
        decision = co_await prepare(effect, command, decision);
    co_return decision;
}

static Task<CommandPreview> previewOf(const RunContext &run, const Command &command, QJsonObject args)
{
    if (!command.preview)
        co_return CommandPreview();
    const KnownFile known = command.touches == Touches::NamedFile
                                ? run.knownFile(args.value("filename").toString())
                                : KnownFile();
    co_return co_await inWorker([&] { return command.preview(args, known); });
}

/// Empty where the user has a rule for the host already.
static QString hostToAllow(const CommandPreview &preview, const ApprovalRules &rules)
{
    const QUrl address("//" + preview.localHost);
    return rules.allows(address) || rules.denies(address) ? QString() : preview.localHost;
}

/// Anything but an approval keeps a command from running.
static std::optional<DecisionEvent> refusalIn(const Decision &decision)
{
    if (std::holds_alternative<decision::Approve>(decision)
        || std::holds_alternative<decision::RunCommand>(decision))
        return std::nullopt;
    if (std::holds_alternative<decision::ReviewCommand>(decision))
        return DecisionEvent{DecisionEvent::Verdict::Review};
    return DecisionEvent{.verdict = DecisionEvent::Verdict::Rejected,
                         .feedback = decisionAs<decision::RejectCommand>(decision).feedback};
}

Task<DecisionEvent> CommandGate::askUser(Hold hold, const Command &command, QString reason)
{
    auto &held = std::get<HeldCommand>(hold.subject);
    const QJsonObject proposed = held.call.args;
    co_await m_snapshots.take(ChangedBy::User, command.touches, proposed["filename"].toString());
    CommandPreview preview = co_await previewOf(m_run, command, proposed);
    // The user may have widened the rules meanwhile, from a command beside this one.
    if (letThrough(held))
        co_return approvalByRules();
    for (QString problem;;) {
        held.preview = preview;
        held.preview.localHost = hostToAllow(preview, m_run.options().approval);
        const bool saidAlready = preview.warning.contains(reason);
        QStringList warnings{problem, saidAlready ? QString() : reason, preview.warning,
                             riskOf(command, held.call.args)};
        if (!held.preview.localHost.isEmpty())
            warnings.append(Tr::tr("%1 is a local address. It will be refused unless you allow that host.")
                                .arg(held.preview.localHost));
        warnings.removeAll(QString());
        held.preview.warning = warnings.join('\n');

        const Decision decision = co_await m_run.hold(hold);
        if (m_released.remove(hold.effect))
            co_return approvalByRules();
        if (const std::optional<DecisionEvent> refusal = refusalIn(decision))
            co_return DecisionEvent(*refusal);
        const auto run = decisionAs<decision::RunCommand>(decision);

        const Result<QJsonObject> args =
            checkedArguments(hold.effect, command, run.args.value_or(held.call.args));
        if (!args) {
            problem = args.error();
            continue;
        }
        const QString asked = held.escalation.value_or(Escalation()).question;
        const CommandPreview shown = held.preview;
        held = heldCall(command, *args, held.rulesApply);
        held.preview = shown;
        preview = co_await previewOf(m_run, command, *args);
        // An approval covers only an access that the card has named.
        if (held.escalation && held.escalation->question != asked) {
            problem.clear();
            continue;
        }
        if (preview.fingerprint != held.preview.fingerprint) {
            problem = Tr::tr("The file is not the one you were shown, or has changed since. Look again.");
            continue;
        }
        widenRules(held, run);
        DecisionEvent approval{DecisionEvent::Verdict::Approved};
        if (*args != proposed)
            approval.args = *args;
        co_return approval;
    }
}

void CommandGate::widenRules(const HeldCommand &held, const decision::RunCommand &run)
{
    if (run.approveNext > 0)
        m_approvalsLeft = run.approveNext;
    const auto allow = [this](QStringList ApprovalRules::*list, const QString &name) {
        RunOptions options = m_run.options();
        (options.approval.*list).append(name);
        (options.approval.*list).removeDuplicates();
        m_run.log.changeOptions(options);
    };
    if (run.alwaysAllow && held.rulesApply && ruleNameOf(held).isEmpty())
        allow(&ApprovalRules::allowExactly, held.escalation.value_or(Escalation()).exactRule);
    else if (run.alwaysAllow && held.rulesApply)
        allow(&ApprovalRules::allow, ruleNameOf(held));
    if (run.allowHost && !held.preview.localHost.isEmpty())
        allow(&ApprovalRules::allowHosts, held.preview.localHost);
    m_run.control.release([this](const Hold &other) {
        const auto *command = other.as<HeldCommand>();
        const bool covered = command && letThrough(*command);
        if (covered)
            m_released.insert(other.effect);
        return covered;
    });
}

Task<CommandOutcome> CommandGate::perform(EffectKey effect, const Command &command, DecisionEvent decision,
                                          Effects &inner)
{
    const QJsonObject args = decision.args.value_or(m_run.recorded(effect).outcome().call.args);
    const Workspace &workspace = m_run.plan.workspace;
    // Once the file has been deleted, a name that is spelt another way would no longer lead to it.
    const QString named = args["filename"].toString();
    const QString file = named.isEmpty() ? named : workspace.resolve(named, LastLink::Keep).value_or(named);
    // A command that creates a file has nothing of the workspace's to show.
    if (command.touches != Touches::NamedFile || QFileInfo::exists(workspace.source(file)))
        co_await m_secrets.update(isSecretFile(file));
    m_run.control.haltIfStopped();
    m_snapshots.noteUnkept(command.touches, file, effect);
    // To read twice does no harm. Any other command must never be run again after a loss of power.
    if (command.touches == Touches::Nothing
        && heldCall(command, args, false).commandClass <= CommandClass::Read)
        m_run.append(decision, effect);
    else if (!command.runEarly)
        m_run.log.appendSynced(decision, effect);

    if (command.touches == Touches::AnyFile) {
        m_run.plan.sandbox->setPolicy(m_run.options().sandboxInForce());
        m_processes.begin();
    }
    QElapsedTimer timer;
    timer.start();
    CommandResult result;
    try {
        if (command.runEarly)
            result = co_await runWhileSyncing(effect, command, args, decision, inner);
        else
            result = co_await command.run(args, inner);
    } catch (const Halt &) {
        m_run.append(SuspendedEvent(), effect);
        throw;
    }
    const qint64 ms = timer.elapsed();
    if (command.touches == Touches::AnyFile)
        co_await m_secrets.update(true);
    CommandOutcome outcome = recordResult(effect, result, ms);
    if (!result.refMoves.isEmpty())
        m_run.append(FilesEvent{.by = ChangedBy::Agent, .refs = result.refMoves}, effect);
    co_await m_snapshots.take(result.wasOvertaken ? ChangedBy::User : ChangedBy::Agent, command.touches, file,
                              effect);
    co_return outcome;
}

Task<CommandResult> CommandGate::runWhileSyncing(EffectKey effect, const Command &command, QJsonObject args,
                                                 DecisionEvent approval, Effects &inner)
{
    std::promise<bool> synced;
    Task<CommandResult> running =
        command.runEarly(args, inner, [isSynced = synced.get_future().share()] { return isSynced.get(); });
    std::exception_ptr unsynced;
    try {
        m_run.log.appendSynced(approval, effect);
    } catch (...) {
        unsynced = std::current_exception();
    }
    synced.set_value(!unsynced);
    CommandResult result = co_await running;
    if (unsynced)
        std::rethrow_exception(unsynced);
    co_return result;
}

CommandOutcome CommandGate::recordResult(const EffectKey &effect, const CommandResult &result, qint64 ms)
{
    const CommandOutcome proposed = m_run.recorded(effect).outcome();
    ResultEvent event{proposed.call.name, result, ms, proposed.kind == CommandOutcome::Kind::Rejected};
    event.result.pictures = m_run.log.storePictures(result.pictures);
    // What the user answers is theirs to tell.
    if (m_run.recorded(effect).approved() && !traitsIn(m_specs, proposed.call.name).speaksToUser())
        m_secrets.hideIn(event, proposed.call.args["filename"].toString());
    if (m_run.recorded(effect).canLoop()) {
        LoopDetector loops = m_run.log.record().loops;
        event.repeats = std::max(1, loops.see(proposed.call, event.result));
    }
    m_run.append(event, effect);
    return m_run.recorded(effect).outcome();
}

} // namespace reins
