#pragma once

#include "engine/run/ActiveRun.h"

namespace reins {

/// A run that takes no step itself. Its forks try the task one after another, all from the same files, and
/// the first that passes the check is applied to its workspace. They share its budget.
class AttemptsRun : public ActiveRun
{
public:
    using ActiveRun::ActiveRun;

    Task<> execute() override;

private:
    Task<EndEvent> tryUntilPassed();
    Task<> snapshotWithAttachments();
    void addSpendingOf(const QString &fork);
    /// Gives the fork's End event.
    Task<Event> makeAttempt();
    Task<EndEvent> apply(Event passed);
    void say(const QString &text);

    /// By all its forks, those from before a resume included.
    Spending m_spent;
};

} // namespace reins
