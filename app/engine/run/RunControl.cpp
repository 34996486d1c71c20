#include "engine/run/RunControl.h"

#include "engine/Engine.h"
#include "util/Tr.h"

namespace reins {

RunControl::RunControl(Engine &engine)
    : m_engine(engine)
{
}

void RunControl::pause()
{
    m_paused = true;
    while (!m_waiting.empty())
        decide(m_waiting.begin()->first, decision::Pause());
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
    if (const auto waiting = m_waiting.extract(hold)) {
        waiting.mapped().decided->complete(decision);
        emit m_engine.released(waiting.mapped().hold.run, hold);
    }
}

void RunControl::release(const std::function<bool(const Hold &)> &covers)
{
    for (const auto &[id, waiting] : std::map(m_waiting)) {
        if (covers(waiting.hold))
            decide(id, decision::Approve());
    }
}

Task<Decision> RunControl::waitFor(Hold hold)
{
    static std::atomic<qint64> lastId = 0;
    haltIfPaused();
    hold.id = ++lastId;
    Completion<Decision> decided;
    m_waiting.emplace(hold.id, Waiting{hold, &decided});
    emit m_engine.held(hold);
    Decision decision = co_await decided.future();

    if (std::holds_alternative<decision::Pause>(decision)) {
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
