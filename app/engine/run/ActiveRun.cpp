#include "engine/run/ActiveRun.h"

#include "engine/run/Attaching.h"
#include "util/Tr.h"

namespace reins {

ActiveRun::ActiveRun(Engine &engine, std::unique_ptr<RunLog> log,
                     std::unique_ptr<WorkspaceLock> workspaceLock, RunPlan plan)
    : m_log(std::move(log))
    , m_workspaceLock(std::move(workspaceLock))
    , m_context{engine, *m_log, std::move(plan), RunControl(engine)}
{
}

Task<EndEvent> ActiveRun::endOf(Task<EndEvent> work)
{
    EndEvent end{.status = RunStatus::Failed, .cause = StopCause::Storage};
    try {
        end = co_await work;
    } catch (const Halt &halt) {
        end = {.status = halt.status, .cause = halt.cause, .reason = halt.reason};
    } catch (const StorageError &error) {
        end.reason = error.message;
    } catch (const std::exception &error) {
        end.reason = Tr::tr("Reins met an internal error: %1").arg(QString::fromLocal8Bit(error.what()));
    }
    co_return end;
}

Task<> ActiveRun::handOver(QList<Attachment> attachments)
{
    if (attachments.isEmpty())
        co_return;
    const Result<MessageEvent> message = co_await inWorker(std::bind_front(
        messageWithAttachments, QString(), attachments, plan().workspace.root(), control().stopToken()));
    control().haltIfStopped();
    if (!message)
        throw Halt(RunStatus::Failed, StopCause::Storage, message.error());
    m_log->addMessage(*message);
}

void ActiveRun::finish(EndEvent end)
{
    const auto addTotals = [this](EndEvent end) {
        const RunState &record = m_log->record();
        end.steps = record.finishedSteps;
        end.tokens += record.spent.tokens();
        if (!end.cost && (plan().modelInfo(record.options.model).price || record.spent.calls > 0))
            end.cost = record.spent.knownCost();
        return end;
    };
    const auto fail = [&end](const StorageError &error) {
        end.status = RunStatus::Failed;
        end.cause = StopCause::Storage;
        end.reason = error.message;
    };
    try {
        if (end.cause != StopCause::Storage)
            m_log->commit();
    } catch (const StorageError &error) {
        fail(error);
        end.answer.reset();
    }
    try {
        if (end.cause == StopCause::Storage)
            m_log->commitWhatFits();
        // The row comes first, so that whoever hears of the end finds the list up to date.
        m_log->setStatus(end.status);
        m_workspaceLock.reset();
        m_log->appendSynced(addTotals(end));
    } catch (const StorageError &error) {
        fail(error);
        m_log->announceUnsaved(addTotals(end));
    }
}

} // namespace reins
