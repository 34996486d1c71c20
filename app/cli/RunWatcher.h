#pragma once

#include "cli/EventPrinter.h"
#include "cli/LiveOutput.h"
#include "cli/StopSignals.h"
#include "cli/Subcommand.h"
#include "cli/TerminalApprover.h"
#include "speech/Speaker.h"

#include <QQueue>

namespace reins::cli {

/// Shows a run's events, has its holds decided and stops it on a signal. Make it before starting the run, so
/// that it misses nothing, and then await untilEnd().
class RunWatcher
{
public:
    RunWatcher(const Invocation &invocation, ApprovalMode mode);

    Task<ExitStatus> untilEnd(QString run);

private:
    void onEvent(const Event &event);
    void wake();
    void suggestResuming(const QString &run) const;

    const Invocation &m_invocation;
    TerminalApprover m_approver;
    EventPrinter m_printer;
    LiveOutput m_liveOutput;
    bool m_isAsking = false;
    bool m_commandIsRunning = false;
    RunOptions m_options;
    /// What was recorded ahead of the `run` event, which is always shown first.
    QList<Event> m_early;
    /// Empty until it has started.
    QString m_run;
    QQueue<Hold> m_holds;
    /// A decision may release other holds, so none is asked about until this effect has moved on.
    std::optional<EffectKey> m_justDecided;
    std::optional<EndEvent> m_end;
    std::optional<Completion<bool>> m_woken;
    /// Requested by a signal, or by the end of the run.
    std::stop_source m_stop;
    /// Requested by a signal alone.
    std::stop_source m_interrupt;
    Speaker m_speaker;
    StopSignals m_signals;
    QObject m_owner;
};

} // namespace reins::cli
