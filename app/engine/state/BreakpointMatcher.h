#pragma once

#include "chat/Chat.h"
#include "events/Event.h"
#include "options/Breakpoint.h"

#include <QSet>

namespace reins {

/// A request, a reply or a command, as breakpoints see it.
struct BreakSite
{
    /// Everything stands for a command, which only such a breakpoint holds.
    Breakpoint::Holds what = Breakpoint::Holds::Everything;
    int step = 0;
    QString purpose;
    bool insideCommand = false;
    qint64 tokens = 0;
    QStringList texts;
    bool hasCalls = false;
};

/// Follows a run's events, to tell which breakpoint is hit.
class BreakpointMatcher
{
public:
    void see(const Event &event);
    [[nodiscard]] std::optional<Breakpoint> firstHit(const QList<Breakpoint> &breakpoints,
                                                     const BreakSite &site) const;

private:
    [[nodiscard]] bool hits(const Breakpoint &breakpoint, const BreakSite &site) const;

    /// A command has failed, and the agent has not yet had its say.
    bool m_failureIsNew = false;
    /// The purposes that have had a reply since the last failure. Nothing before the first.
    std::optional<QSet<QString>> m_answered;
};

} // namespace reins
