#include "engine/Run.h"

#include "core/Tr.h"
#include "engine/CheckFiles.h"
#include "engine/Checkpoint.h"
#include "engine/McpOffer.h"
#include "engine/ProjectReading.h"
#include "engine/StepEffects.h"

namespace reins {

static QJsonObject endFields(StopCause cause, const QString &reason)
{
    return {{"cause", nameOf(cause)}, {"reason", reason}};
}

Run::Run(Engine &engine, ChatClient &client, local::ServerPool &localServers, std::unique_ptr<RunLog> log,
         std::unique_ptr<QLockFile> workspaceLock, RunPlan plan)
    : m_log(std::move(log))
    , m_workspaceLock(std::move(workspaceLock))
    , m_context{engine, *m_log, std::move(plan), RunControl(engine)}
    , m_snapshots(m_context)
    , m_modelGate(m_context, client, localServers)
    , m_commandGate(m_context, m_snapshots)
    , m_recall(m_context, m_modelGate)
{
}

Task<> Run::execute()
{
    try {
        const QString answer = co_await stepUntilFinished();
        m_log->writer().setStep(m_log->record().finishedSteps);
        const QStringList changed = warnOfChangedCheck();
        QJsonObject fields{{"answer", answer}};
        if (!changed.isEmpty())
            fields["changed_check_files"] = QJsonArray::fromStringList(changed);
        end(RunStatus::Finished, fields);
    } catch (const Halt &halt) {
        end(halt.status, endFields(halt.cause, halt.reason));
    } catch (const StorageError &error) {
        end(RunStatus::Failed, endFields(StopCause::Storage, error.message));
    } catch (const std::exception &error) {
        const QString reason =
            Tr::tr("Reins met an internal error: %1").arg(QString::fromLocal8Bit(error.what()));
        end(RunStatus::Failed, endFields(StopCause::Storage, reason));
    }
}

Task<QString> Run::stepUntilFinished()
{
    const RunRecord &record = m_log->record();
    co_await m_snapshots.take(record.commandActedLast ? Snapshots::By::Agent : Snapshots::By::User,
                              Touches::AnyFile);
    co_await readProject(m_context);
    co_await offerMcpTools(m_context);
    m_commandGate.rereadCommands();
    // Whatever the user says during or after the last step keeps the run going.
    while (!record.answer || !record.inbox.isEmpty()) {
        co_await m_windows.update();
        checkLimits();
        co_await step();
        m_log->writer().setStep(record.finishedSteps + 1);
        m_log->setStatus(RunStatus::Running);
    }
    co_return QString(*record.answer);
}

void Run::checkLimits() const
{
    m_context.control.haltIfPaused();
    const qint64 limit = m_context.options().lastStep(m_log->record().stepsBeforeMessage);
    if (m_context.step() > limit) {
        throw Halt(RunStatus::Paused, StopCause::StepLimit,
                   Tr::tr("The step limit of %1 is reached. Raise it to carry on.").arg(limit));
    }
    if (m_log->record().loops.repeats() >= LoopWatch::pauseAt) {
        throw Halt(
            RunStatus::Paused, StopCause::Loop,
            Tr::tr("The agent is in a loop: it has repeated itself %1 times with the same result. Tell it "
                   "what to do differently, or resume to let it try again.")
                .arg(LoopWatch::pauseAt));
    }
}

Task<> Run::step()
{
    const RunRecord &record = m_log->record();
    StepContext step{.run = m_context,
                     .modelGate = m_modelGate,
                     .commandGate = m_commandGate,
                     .recall = m_recall,
                     .snapshots = m_snapshots,
                     .options = record.options,
                     .model = plan().modelInfo(record.options.model),
                     .commands = m_commandGate.offered()};
    if (step.model.encoding.isEmpty())
        step.model.tokenScale = record.tokenScale;
    recordSetup(step.commands);
    StepEffects effects(step);
    AgentState state = record.state;

    QJsonObject checkpoint;
    try {
        const StepOutcome outcome = co_await plan().strategy.step(effects, state);
        checkpoint = describeChange(record.state, state);
        checkpoint["state_version"] = plan().strategy.stateVersion;
        checkpoint["read_through"] = step.readThrough;
        CommandResult check;
        if (outcome.answer && !outcome.checked)
            check = co_await effects.check();
        if (!check.ok) {
            checkpoint["failed_check"] = check.output;
        } else if (outcome.answer) {
            checkpoint["answer"] = *outcome.answer;
            m_context.flagLinks("answer", record.links.unseen(*outcome.answer));
        }
    } catch (const StepDiverged &diverged) {
        checkpoint["interrupted"] = true;
        const QString text = Tr::tr("The prompt is no longer the one that this step began with, so the agent "
                                    "thinks again. It is told of any command that had already run.");
        m_context.append(EventType::Note, "interrupted",
                         {{"kind", "notice"}, {"text", diverged.reason.isEmpty() ? text : diverged.reason}});
    }
    m_log->writer().appendSynced(EventType::Checkpoint, checkpoint);
}

QStringList Run::warnOfChangedCheck()
{
    constexpr qsizetype longestDiff = 4000;
    const RunOptions &options = m_context.options();
    if (options.check.trimmed().isEmpty())
        return {};
    QStringList paths;
    QString diffs;
    for (const ChangedCheckFile &file :
         changedCheckFiles(m_log->journal(), m_log->id(), options.check, options.workspace)) {
        paths.append(file.path);
        diffs += file.diff;
    }
    if (!paths.isEmpty()) {
        const QString text =
            Tr::tr("The check passed, but the agent changed the check's own files: %1\n%2")
                .arg(paths.join(", "),
                     diffs.size() > longestDiff ? diffs.first(longestDiff) + "…" : diffs.trimmed());
        m_context.append(EventType::Note, "check-files", {{"kind", "warning"}, {"text", text}});
    }
    return paths;
}

void Run::recordSetup(const QList<CommandSpec> &commands)
{
    StepSetup setup{.commands = commands};
    for (const QString &model : m_context.options().chatModels())
        setup.models.insert(model, plan().modelInfo(model));
    if (setup != std::exchange(m_recordedSetup, setup))
        m_context.append(EventType::Value, StepSetup::effect, {{"value", setup.toJson()}});
}

void Run::end(RunStatus status, QJsonObject data)
{
    const RunRecord &record = m_log->record();
    data["status"] = nameOf(status);
    data["steps"] = record.finishedSteps;
    data["tokens"] = record.tokens;
    if (record.costKnown && plan().modelInfo(record.options.model).price)
        data["cost"] = record.cost;
    try {
        // The row comes first, so that whoever hears of the end finds the list up to date.
        m_log->setStatus(status);
        m_log->writer().appendSynced(EventType::End, data);
    } catch (const StorageError &error) {
        data["status"] = nameOf(RunStatus::Failed);
        data["cause"] = nameOf(StopCause::Storage);
        data["reason"] = error.message;
        m_log->announceUnsaved(data);
    }
}

} // namespace reins
