#include "engine/state/BreakpointMatcher.h"

#include <algorithm>

namespace reins {

/// A summary, or a call inside a command, is not where the agent learns of a failure.
static bool isAgentsTurn(const QString &purpose, bool insideCommand)
{
    return !insideCommand && purpose != "summary";
}

void BreakpointMatcher::see(const Event &event)
{
    const bool insideCommand = event.effect.isInsideCommand();
    if (const auto *done = event.as<ResultEvent>();
        done && !done->result.ok && !done->rejected && !insideCommand) {
        m_failureIsNew = true;
        m_answered.emplace();
    } else if (const auto *call = event.as<ReplyEvent>();
               call && m_answered && call->reply.finish != Finish::Overflow) {
        m_answered->insert(call->purpose);
        m_failureIsNew = m_failureIsNew && !isAgentsTurn(call->purpose, insideCommand);
    }
}

std::optional<Breakpoint> BreakpointMatcher::firstHit(const QList<Breakpoint> &breakpoints,
                                                      const BreakSite &site) const
{
    const auto hit = std::ranges::find_if(
        breakpoints, [&](const Breakpoint &breakpoint) { return hits(breakpoint, site); });
    return hit == breakpoints.end() ? std::nullopt : std::optional(*hit);
}

bool BreakpointMatcher::hits(const Breakpoint &breakpoint, const BreakSite &site) const
{
    if (breakpoint.step > 0 && breakpoint.step != site.step)
        return false;
    if (breakpoint.holds == Breakpoint::Holds::Everything)
        return true;
    const bool anyPurpose = breakpoint.purpose.isEmpty();
    if (breakpoint.holds != site.what || site.tokens < breakpoint.leastTokens
        || (!anyPurpose && breakpoint.purpose != site.purpose))
        return false;
    const bool followsFailure = anyPurpose ? m_failureIsNew && isAgentsTurn(site.purpose, site.insideCommand)
                                           : m_answered && !m_answered->contains(site.purpose);
    if ((breakpoint.afterFailure && !followsFailure) || (breakpoint.withCalls && !site.hasCalls))
        return false;
    return breakpoint.contains.isEmpty()
           || std::ranges::any_of(site.texts, [&breakpoint](const QString &text) {
                  return text.contains(breakpoint.contains, Qt::CaseInsensitive);
              });
}

} // namespace reins
