#include "engine/run/ProcessWatch.h"

#include "engine/Engine.h"
#include "sandbox/Sandbox.h"
#include "util/Tr.h"

namespace reins {

ProcessWatch::ProcessWatch(RunContext &run, const SecretGuard &secrets)
    : m_run(run)
    , m_secrets(secrets)
{
    m_timer.setInterval(std::chrono::milliseconds(200));
    m_timer.callOnTimeout([this] { look(); });
}

void ProcessWatch::begin()
{
    m_idleLooks = 0;
    if (!m_timer.isActive())
        m_timer.start();
}

void ProcessWatch::look()
{
    // In a large workspace, a command may take a while to start.
    constexpr int mostIdleLooks = 50;
    if (std::exchange(m_isLooking, true))
        return;
    onReady(inWorker([sandbox = m_run.plan.sandbox] { return sandbox->processes().list(); }), &m_timer,
            [this](const QList<ProcessInfo> &processes) {
                m_isLooking = false;
                if (!m_timer.isActive())
                    return;
                const bool anyRuns = std::ranges::any_of(processes, &QString::isEmpty, &ProcessInfo::ending);
                m_idleLooks = anyRuns ? 0 : m_idleLooks + 1;
                if (m_idleLooks > mostIdleLooks)
                    m_timer.stop();
                announce(processes);
            });
}

void ProcessWatch::announce(QList<ProcessInfo> processes)
{
    for (ProcessInfo &process : processes)
        process.screen = m_secrets.hide(process.screen);
    if (std::exchange(m_shown, processes) != processes)
        emit m_run.engine.processesChanged(m_run.log.id(), processes);
}

Task<> ProcessWatch::endAll(QString reason)
{
    m_timer.stop();
    const GitGuard::Additions added =
        co_await inWorker([sandbox = m_run.plan.sandbox, reason] { return sandbox->close(reason); });
    announce(m_shown.isEmpty() ? m_shown : m_run.plan.sandbox->processes().list());
    if (const QString remark = JobResult{.git = added}.remarkOnGit(); !remark.isEmpty())
        m_run.append(Note::warning(remark), {});
}

} // namespace reins
