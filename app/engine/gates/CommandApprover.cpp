#include "engine/gates/CommandApprover.h"

#include "engine/fork/ForkOpening.h"
#include "engine/gates/Approval.h"
#include "engine/gates/CallChecks.h"
#include "secrets/Hiding.h"
#include "util/Tr.h"

namespace reins {

/// The name by which rules cover it.
static QString ruleNameOf(const HeldCommand &held)
{
    return held.escalation ? held.escalation->likeCommand : held.call.name;
}

CommandApprover::CommandApprover(RunContext &run, Snapshots &snapshots, SecretGuard &secrets)
    : m_run(run)
    , m_snapshots(snapshots)
    , m_secrets(secrets)
{
}

static DecisionEvent approvalByRules()
{
    return {DecisionEvent::Verdict::Approved, DecisionEvent::By::Rules};
}

/// Uses up one of the "next N" when nothing else covers the command.
bool CommandApprover::letThrough(const HeldCommand &held)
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

Task<DecisionEvent> CommandApprover::decide(EffectKey effect, const Command &command, QJsonObject args)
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

QString CommandApprover::riskOf(const Command &command, const NamedFile &file)
{
    for (const QString &path : command.touches == Touches::NamedFile ? file.paths() : QStringList()) {
        if (m_hooks.include(m_run.plan.workspace.absolute(path)))
            return Tr::tr("Git runs or obeys %1, outside the sandbox, when you next use it.").arg(path);
    }
    return m_snapshots.unkeptWarning(command.touches, file.targetPath());
}

bool CommandApprover::needsUserAfterAll(const Command &command, const NamedFile &file,
                                        const DecisionEvent &approval)
{
    return approval.by != DecisionEvent::By::User && command.touches == Touches::NamedFile
           && !riskOf(command, file).isEmpty();
}

Task<DecisionEvent> CommandApprover::askAfterAll(const EffectKey &effect, const Command &command,
                                                 const QJsonObject &args)
{
    return askUser({.effect = effect, .subject = heldCall(command, args, false)}, command, {});
}

Task<CommandPreview> CommandApprover::previewOf(const Command &command, QJsonObject args)
{
    if (!command.preview)
        co_return CommandPreview();
    if (command.touches != Touches::NamedFile)
        co_return co_await inWorker([&] { return command.preview(args, {}); });
    const NamedFile file = NamedFile::in(args, m_run.plan.workspace);
    co_await m_secrets.updateBefore(command, file);
    const KnownFile known = m_run.knownFile(file.targetPath());
    co_return co_await inWorker([&, secrets = m_secrets.known()] {
        CommandPreview preview = command.preview(args, known);
        preview.text = withoutOldSecrets(preview.text, secrets);
        return preview;
    });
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

Task<DecisionEvent> CommandApprover::askUser(Hold hold, const Command &command, QString reason)
{
    auto &held = std::get<HeldCommand>(hold.subject);
    const QJsonObject proposed = held.call.args;
    co_await m_snapshots.take(ChangedBy::User, command.touches,
                              NamedFile::in(proposed, m_run.plan.workspace).paths());
    CommandPreview preview = co_await previewOf(command, proposed);
    // The user may have widened the rules meanwhile, from a command beside this one.
    if (letThrough(held))
        co_return approvalByRules();
    for (QString problem;;) {
        held.preview = preview;
        held.preview.localHost = hostToAllow(preview, m_run.options().approval);
        const bool saidAlready = preview.warning.contains(reason);
        QStringList warnings{problem, saidAlready ? QString() : reason, preview.warning,
                             riskOf(command, NamedFile::in(held.call.args, m_run.plan.workspace))};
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
            checkedArguments(m_run.plan.workspace, hold.effect, command, run.args.value_or(held.call.args));
        if (!args) {
            problem = args.error();
            continue;
        }
        const QString asked = held.escalation.value_or(Escalation()).question;
        const CommandPreview shown = held.preview;
        held = heldCall(command, *args, held.rulesApply);
        held.preview = shown;
        preview = co_await previewOf(command, *args);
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

void CommandApprover::widenRules(const HeldCommand &held, const decision::RunCommand &run)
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

} // namespace reins
