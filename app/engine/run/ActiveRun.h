#pragma once

#include "engine/run/RunContext.h"
#include "workspace/WorkspaceLock.h"

namespace reins {

/// A run that is under way on the engine's thread.
class ActiveRun
{
public:
    ActiveRun(Engine &engine, std::unique_ptr<RunLog> log, std::unique_ptr<WorkspaceLock> workspaceLock,
              RunPlan plan);
    virtual ~ActiveRun() = default;
    Q_DISABLE_COPY_MOVE(ActiveRun)

    /// Throws nothing. Keep the run until this has ended.
    virtual Task<> execute() = 0;

    RunContext &context() { return m_context; }
    [[nodiscard]] const RunContext &context() const { return m_context; }
    [[nodiscard]] RunLog &log() const { return *m_log; }
    RunControl &control() { return m_context.control; }
    [[nodiscard]] const RunPlan &plan() const { return m_context.plan; }

protected:
    /// What the work gives, or else the end that says why it was broken off.
    static Task<EndEvent> endOf(Task<EndEvent> work);
    /// Copies files into the workspace, and tells the agent of them and of the pictures.
    Task<> handOver(QList<Attachment> attachments);
    /// Fills in the totals, and lets go of the workspace before anyone hears of the end. It throws nothing.
    void finish(EndEvent end);

private:
    std::unique_ptr<RunLog> m_log;
    std::unique_ptr<WorkspaceLock> m_workspaceLock;
    RunContext m_context;
};

} // namespace reins
