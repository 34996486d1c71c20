#pragma once

#include "agent/RunStatus.h"
#include "events/Hold.h"

#include <map>

namespace reins {

class Engine;

/// The user's hold on a running run: pause, stop, and decisions on what waits for them.
class RunControl
{
public:
    explicit RunControl(Engine &engine);

    void pause();
    void stop();
    /// One effect has halted the run. Those beside it halt in the same way, once they are not under way.
    void halt(const Halt &halt);
    void decide(qint64 hold, const Decision &decision);
    /// Approves the holds that `covers` accepts. It is asked about each in turn, oldest first.
    void release(const std::function<bool(const Hold &)> &covers);

    /// Shows the hold and waits. Throws Halt if the user pauses or stops instead.
    Task<Decision> waitFor(Hold hold);

    /// Throws Halt if the user has asked for that.
    void haltIfPaused() const;
    void haltIfStopped() const;
    [[nodiscard]] std::stop_token stopToken() const { return m_stop.get_token(); }

private:
    struct Waiting
    {
        Hold hold;
        Completion<Decision> *decided = nullptr;
    };

    Engine &m_engine;
    std::stop_source m_stop;
    bool m_paused = false;
    std::optional<Halt> m_halt;
    std::map<qint64, Waiting> m_waiting;
};

} // namespace reins
