#include "engine/run/Run.h"

#include "agent/Descriptions.h"
#include "engine/effects/StepEffects.h"
#include "engine/run/CheckFiles.h"
#include "engine/run/McpOffer.h"
#include "engine/run/ProjectReading.h"
#include "engine/state/Checkpoint.h"
#include "llm/TokenCounter.h"
#include "sandbox/Sandbox.h"
#include "util/Folders.h"
#include "util/Tr.h"

#include <QCache>

namespace reins {

/// The instructions and the list of commands are the same at every step.
static int countRecurringTokens(const QString &encoding, const QString &text)
{
    constexpr qsizetype charactersKept = 100'000;
    thread_local QCache<std::pair<QString, QString>, int> counts(charactersKept);
    if (const int *known = counts.object({encoding, text}))
        return *known;
    const int count = countTokens(encoding, text);
    counts.insert({encoding, text}, new int(count), text.size() + 100);
    return count;
}

Run::Run(Engine &engine, ChatClient &client, local::ServerPool &localServers, std::unique_ptr<RunLog> log,
         std::unique_ptr<WorkspaceLock> workspaceLock, RunPlan plan)
    : ActiveRun(engine, std::move(log), std::move(workspaceLock), std::move(plan))
    , m_snapshots(context(), m_secrets)
    , m_modelGate(context(), client, localServers)
    , m_commandGate(context(), m_snapshots, m_secrets, m_processes)
    , m_recall(context(), m_modelGate)
{
    context().plan.sandbox->keepFilesIn(sandboxFolderOf(engine.dataFolder(), context().log.id()));
}

Task<> Run::execute()
{
    const EndEvent ending = co_await endOf(stepUntilFinished());
    // Writing the end reports a failure of storage, and the next resume a workspace that has gone.
    // NOLINTBEGIN(bugprone-empty-catch)
    try {
        co_await m_processes.endAll(Tr::tr("It ended with the run."));
    } catch (const StorageError &) {
    }
    try {
        co_await m_snapshots.end();
    } catch (const Halt &) {
    } catch (const StorageError &) {
    }
    // NOLINTEND(bugprone-empty-catch)
    finish(ending);
}

Task<EndEvent> Run::stepUntilFinished()
{
    const RunState &record = log().record();
    log().journal().database().preallocateLog();
    log().groupCommits();
    co_await handOver(std::exchange(context().plan.attachments, {}));
    co_await m_snapshots.begin();
    co_await readProject(context());
    co_await offerMcpTools(context(), m_secrets);
    m_commandGate.rereadCommands();
    // Whatever the user says during or after the last step keeps the run going.
    while (!record.answer || !record.inbox.isEmpty()) {
        co_await m_windows.update();
        checkLimits();
        co_await step();
        log().setStep(record.finishedSteps + 1);
        log().setStatus(RunStatus::Running);
    }
    log().setStep(record.finishedSteps);
    co_return EndEvent{
        .status = RunStatus::Finished, .answer = record.answer, .changedCheckFiles = warnOfChangedCheck()};
}

void Run::checkLimits() const
{
    context().control.haltIfPaused();
    const qint64 limit = context().options().lastStep(log().record().stepsBeforeMessage);
    if (context().step() > limit) {
        throw Halt(RunStatus::Paused, StopCause::StepLimit,
                   Tr::tr("The step limit of %1 is reached. Raise it to carry on.").arg(limit));
    }
    if (log().record().loops.repeats() >= LoopDetector::pauseAt) {
        throw Halt(
            RunStatus::Paused, StopCause::Loop,
            Tr::tr("The agent is in a loop: it has repeated itself %1 times with the same result. Tell it "
                   "what to do differently, or resume to let it try again.")
                .arg(LoopDetector::pauseAt));
    }
}

Task<> Run::step()
{
    const RunState &record = log().record();
    StepContext step{.run = context(),
                     .modelGate = m_modelGate,
                     .commandGate = m_commandGate,
                     .recall = m_recall,
                     .snapshots = m_snapshots,
                     .secrets = m_secrets,
                     .processes = m_processes,
                     .info = setUpStep()};
    StepEffects effects(step);
    AgentState state = record.state;

    CheckpointEvent checkpoint;
    try {
        const StepOutcome outcome = co_await plan().strategy.step(effects, state);
        checkpoint.change = describeChange(record.state, state);
        checkpoint.readThrough = step.readThrough;
        CommandResult check;
        if (outcome.answer && !outcome.checked)
            check = co_await effects.check();
        if (!check.ok) {
            checkpoint.failedCheck = check.output;
        } else if (outcome.answer) {
            checkpoint.answer = outcome.answer;
            context().flagLinks(EffectKey("answer"), record.links.unseen(*outcome.answer));
        }
    } catch (const StepDiverged &diverged) {
        checkpoint.interrupted = true;
        const QString text = Tr::tr("The prompt is no longer the one that this step began with, so the agent "
                                    "thinks again. It is told of any command that had already run.");
        context().append(Note::notice(diverged.reason.isEmpty() ? text : diverged.reason),
                         EffectKey("interrupted"));
    }
    // It reaches the disk with the next command's intent, or with the end of the run.
    log().append(checkpoint);
}

QStringList Run::warnOfChangedCheck()
{
    constexpr qsizetype longestDiff = 4000;
    const RunOptions &options = context().options();
    if (options.check.trimmed().isEmpty())
        return {};
    QStringList paths;
    QString diffs;
    for (const ChangedCheckFile &file :
         changedCheckFiles(log().journal(), log().id(), options.check, options.workspace)) {
        paths.append(file.path);
        diffs += m_secrets.hide(file.diff);
    }
    if (!paths.isEmpty()) {
        const QString text =
            Tr::tr("The check passed, but the agent changed the check's own files: %1\n%2")
                .arg(paths.join(", "),
                     diffs.size() > longestDiff ? diffs.first(longestDiff) + "…" : diffs.trimmed());
        context().append(Note::warning(text), EffectKey("check-files"));
    }
    return paths;
}

StepInfo Run::setUpStep()
{
    const RunState &record = log().record();
    StepSetup setup{.commands = m_commandGate.offered()};
    for (const QString &name : record.options.chatModels())
        setup.models.insert(name, plan().modelInfo(name));
    if (setup != std::exchange(m_recordedSetup, setup))
        context().append(ValueEvent{setup.toJson()}, StepSetup::effect());

    ModelInfo model = plan().modelInfo(record.options.model);
    if (model.encoding.isEmpty())
        model.tokenScale = record.tokenScale;
    return {.prompts = plan().prompts,
            .number = context().step(),
            .options = record.options,
            .project = record.project,
            .model = model,
            .models = setup.models,
            .commands = withUsersDescriptions(setup.commands, plan().prompts),
            .countTokens = countRecurringTokens};
}

} // namespace reins
