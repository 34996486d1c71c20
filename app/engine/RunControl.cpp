#include "engine/RunControl.h"

#include "core/Tr.h"
#include "engine/Engine.h"

namespace reins {

RunControl::RunControl(Engine &engine)
    : m_engine(engine)
{
}

void RunControl::pause()
{
    m_paused = true;
    for (const auto &[id, decided] : m_waiting)
        decided->complete({.verdict = Decision::Verdict::Pause});
}

void RunControl::stop()
{
    m_stop.request_stop();
    pause();
}

void RunControl::halt(const Halt &halt)
{
    if (!m_halt)
        m_halt = halt;
    pause();
}

void RunControl::decide(qint64 hold, const Decision &decision)
{
    if (const auto waiting = m_waiting.find(hold); waiting != m_waiting.end())
        waiting->second->complete(decision);
}

Task<Decision> RunControl::waitFor(Hold hold)
{
    static std::atomic<qint64> lastId = 0;
    haltIfPaused();
    hold.id = ++lastId;
    Completion<Decision> decided;
    m_waiting.emplace(hold.id, &decided);
    emit m_engine.held(hold);
    Decision decision = co_await decided.future();
    m_waiting.erase(hold.id);
    emit m_engine.released(hold.run, hold.id);

    if (decision.verdict == Decision::Verdict::Pause) {
        if (!m_paused)
            halt({RunStatus::Paused, StopCause::User, Tr::tr("The run is waiting for your decision.")});
        haltIfPaused();
    }
    co_return decision;
}

void RunControl::haltIfPaused() const
{
    haltIfStopped();
    if (m_halt)
        throw Halt(*m_halt);
    if (m_paused)
        throw Halt(RunStatus::Paused, StopCause::User, Tr::tr("You paused the run."));
}

void RunControl::haltIfStopped() const
{
    if (m_stop.stop_requested())
        throw Halt(RunStatus::Paused, StopCause::User, Tr::tr("You stopped the run."));
}

} // namespace reins
