#pragma once

#include "agent/ProcessInfo.h"
#include "engine/gates/SecretGuard.h"

#include <QTimer>

namespace reins {

/// Tells the front ends what a run's code is printing and serving.
class ProcessWatch
{
public:
    ProcessWatch(RunContext &run, const SecretGuard &secrets);

    /// Call it when code is about to run. It goes on for as long as any does.
    void begin();
    /// Ends every process. The run's files are then as they will stay.
    Task<> endAll(QString reason);

private:
    void look();
    void announce(QList<ProcessInfo> processes);

    RunContext &m_run;
    const SecretGuard &m_secrets;
    QTimer m_timer;
    /// How many looks have found nothing running.
    int m_idleLooks = 0;
    bool m_isLooking = false;
    QList<ProcessInfo> m_shown;
};

} // namespace reins
