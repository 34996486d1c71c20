#pragma once

#include "engine/run/ActiveRun.h"

namespace reins {

/// A run that takes no step itself. Its forks try the task one after another, all from the same files, and
/// the first that passes the check is applied to its workspace. They share its budget.
class AttemptsRun : public ActiveRun
{
public:
    AttemptsRun(Engine &engine, std::unique_ptr<RunLog> log, std::unique_ptr<WorkspaceLock> workspaceLock,
                RunPlan plan);

    Task<> execute() override;
    RunContext &context() override { return m_context; }

private:
    Task<EndEvent> tryUntilPassed();
    Task<> snapshotWithAttachments();
    void addUpForks();
    /// Gives the fork's End event.
    Task<Event> makeAttempt();
    Task<EndEvent> apply(Event passed);
    void say(const QString &text);

    std::unique_ptr<RunLog> m_log;
    std::unique_ptr<WorkspaceLock> m_workspaceLock;
    RunContext m_context;
    /// By all its forks, those from before a resume included.
    qint64 m_tokens = 0;
    double m_spent = 0;
};

} // namespace reins
