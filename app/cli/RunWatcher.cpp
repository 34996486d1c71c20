#include "cli/RunWatcher.h"

#include "config/Settings.h"
#include "core/Tr.h"
#include "engine/Engine.h"

namespace reins::cli {

RunWatcher::RunWatcher(const Invocation &invocation, ApprovalMode mode)
    : m_invocation(invocation)
    , m_attendant(invocation.console, mode)
    , m_signals([this] { m_stop.request_stop(); })
{
    QObject::connect(&invocation.engine, &Engine::recorded, &m_owner,
                     [this](const Event &event) { onEvent(event); });
    QObject::connect(&invocation.engine, &Engine::held, &m_owner, [this](const Hold &hold) {
        m_holds.enqueue(hold);
        wake();
    });
}

Task<ExitStatus> RunWatcher::untilEnd(QString run)
{
    Engine &engine = m_invocation.engine;
    const std::stop_callback onStop(m_stop.get_token(), [&engine, &run] { engine.stop(run); });
    while (!m_end) {
        if (m_holds.isEmpty() || m_stop.stop_requested()) {
            co_await m_woken.emplace().future();
            continue;
        }
        const Hold hold = m_holds.dequeue();
        const Decision decision = co_await m_attendant.decide(hold, m_stop.get_token());
        engine.decide(run, hold.id, decision);
    }

    const std::optional<RunStatus> status = enumNamed<RunStatus>(m_end->data.value("status").toString());
    if (status == RunStatus::Finished)
        co_return ExitStatus::Finished;
    if (m_invocation.console.json())
        Console::complain(m_end->data.value("reason").toString());
    suggestResuming(run);
    co_return status == RunStatus::Paused ? ExitStatus::Paused : ExitStatus::Failed;
}

void RunWatcher::onEvent(const Event &event)
{
    if (!m_started && event.type != EventType::Run) {
        m_early.append(event);
        return;
    }
    m_started = true;
    m_invocation.console.show(event);
    for (const Event &early : std::exchange(m_early, {}))
        m_invocation.console.show(early);
    if (event.type == EventType::End) {
        m_end = event;
        m_stop.request_stop();
        wake();
    }
}

void RunWatcher::wake()
{
    if (m_woken)
        m_woken->complete(true);
}

void RunWatcher::suggestResuming(const QString &run) const
{
    QString command = "reins-cli resume " + run;
    if (QString folder = m_invocation.engine.dataFolder(); folder != defaultDataFolder())
        command += " --data-dir '" + folder.replace('\'', R"('\'')") + '\'';
    m_invocation.console.tell(Tr::tr("To carry on: %1").arg(command));
}

} // namespace reins::cli
