#pragma once

#include "engine/gates/BudgetGuard.h"
#include "engine/gates/ModelHolds.h"
#include "engine/program/ProgramLog.h"
#include "engine/program/ProgramPlan.h"
#include "engine/program/Upstream.h"
#include "recorder/WaitingClient.h"

namespace reins {

/// The gate for another program's model calls: recorded, played back or held and edited, and passed on. A
/// call that nobody may hold streams straight through. Any other reply is fetched whole.
class ProgramGate
{
public:
    ProgramGate(RunContext &run, ProgramLog &log, local::ServerPool &localServers);

    /// Throws nothing.
    Task<> pass(IncomingRequest incoming, std::shared_ptr<ReplyPipe> pipe);
    /// Breaks off the calls that are under way.
    Task<> close();

    /// Why the program has been stopped, if it was.
    [[nodiscard]] const std::optional<Halt> &halt() const { return m_halt; }
    /// What the latest call got, if that shows the server to be out of reach.
    [[nodiscard]] const QString &outage() const { return m_outage; }

private:
    struct StreamedCall
    {
        ProgramCall call;
        std::shared_ptr<ReplyPipe> pipe;
    };

    Task<> passCall(Api api, IncomingRequest incoming, std::shared_ptr<ReplyPipe> pipe);
    Task<bool> rejoins(IncomingRequest incoming, std::shared_ptr<ReplyPipe> pipe);
    void checkLimits();
    /// The recorded reply, or else what is special about the call.
    std::variant<RelayedReply, ForkOpening> playBack(const ProgramCall &call);
    void leaveRecording(const ProgramCall &call);
    [[nodiscard]] HeldRequest prepared(const ProgramCall &call) const;
    [[nodiscard]] bool mayHoldReplies() const;
    Task<> stream(ProgramCall call, IncomingRequest incoming, std::shared_ptr<ReplyPipe> pipe);
    void endStream(int step, const RelayedReply &reply);
    Task<RelayedReply> attend(ProgramCall call, IncomingRequest incoming, HeldRequest held,
                              ForkOpening opening);
    Task<RelayedReply> settleReply(ProgramCall call, Result<ReplyEvent> reply, RelayedReply bytes,
                                   bool isDue);
    [[nodiscard]] ModelInfo modelOf(const ProgramCall &call, const QString &name) const;

    RunContext &m_run;
    ProgramLog &m_log;
    ProgramPlan &m_plan;
    Upstream m_upstream;
    ModelHolds m_holds{m_run};
    BudgetGuard m_budget{m_run};
    QList<std::shared_ptr<WaitingClient>> m_waiting;
    /// By step.
    QMap<int, StreamedCall> m_streams;
    int m_calls = 0;
    int m_underWay = 0;
    std::optional<Halt> m_halt;
    QString m_outage;
};

} // namespace reins
