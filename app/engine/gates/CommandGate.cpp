#include "engine/gates/CommandGate.h"

#include "agent/Arguments.h"
#include "engine/gates/Approval.h"
#include "engine/gates/CallChecks.h"
#include "sandbox/Sandbox.h"

#include <QElapsedTimer>

namespace reins {

CommandGate::CommandGate(RunContext &run, Snapshots &snapshots, SecretGuard &secrets, ProcessWatch &processes)
    : m_run(run)
    , m_snapshots(snapshots)
    , m_secrets(secrets)
    , m_processes(processes)
    , m_approver(run, snapshots, secrets)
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
        decision = co_await m_approver.decide(effect, *command, call.args);
    while (decision.verdict == DecisionEvent::Verdict::Approved) {
        // A draft would go stale during a long wait.
        if (command->stage)
            co_await m_snapshots.awaitBackground();
        Approved approved{effect, *command, decision.args.value_or(call.args), decision};
        // Its stamps must be older than the snapshot, or a version that is saved in between could be lost.
        approved.file = NamedFile::in(approved.args, m_run.plan.workspace);
        if (command->stage)
            approved.staging = command->stage(approved.args, approved.file, inner);
        co_await m_snapshots.take(ChangedBy::User, command->touches, approved.file.paths());
        if (!m_approver.needsUserAfterAll(*command, approved.file, decision))
            co_return co_await perform(approved, inner);
        approved.staging.reset();
        decision = co_await m_approver.askAfterAll(effect, *command, approved.args);
    }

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
        Result<QJsonObject> args = checkedArguments(m_run.plan.workspace, effect, *command, call.args);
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

Task<CommandOutcome> CommandGate::perform(const Approved &approved, Effects &inner)
{
    const auto &[effect, command, args, decision, file, staging] = approved;
    co_await m_secrets.updateBefore(command, file);
    m_run.control.haltIfStopped();
    m_snapshots.noteUnkept(command.touches, file.targetPath(), effect);
    // To read twice does no harm. Any other command must never be run again after a loss of power.
    if (command.touches == Touches::Nothing
        && heldCall(command, args, false).commandClass <= CommandClass::Read)
        m_run.append(decision, effect);
    else
        m_run.log.appendSynced(decision, effect, staging ? RunLog::Tell::Soon : RunLog::Tell::Now);

    if (command.touches == Touches::AnyFile) {
        m_run.plan.sandbox->setPolicy(m_run.options().sandboxInForce());
        m_processes.begin();
    }
    QElapsedTimer timer;
    timer.start();
    CommandResult result;
    try {
        if (staging)
            result = co_await finishStaged(*staging);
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
    co_await m_snapshots.take(result.wasOvertaken ? ChangedBy::User : ChangedBy::Agent, command.touches,
                              file.paths(), effect);
    co_return outcome;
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
