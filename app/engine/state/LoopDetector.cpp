#include "engine/state/LoopDetector.h"

namespace reins {

int LoopDetector::see(const CommandCall &call, const CommandResult &result)
{
    m_recent.prepend(result.data["looping"].toBool() ? expected()
                                                     : Seen{call.name, qHash(result.output), call.args});
    m_recent = m_recent.mid(0, qsizetype{2} * pauseAt);
    return repeats();
}

int LoopDetector::cycles(qsizetype period) const
{
    qsizetype length = std::min(period, m_recent.size());
    while (length < m_recent.size() && m_recent.at(length) == m_recent.at(length - period))
        ++length;
    return static_cast<int>(length / period);
}

int LoopDetector::repeats() const
{
    return std::max(cycles(1), cycles(2));
}

LoopDetector::Seen LoopDetector::expected() const
{
    return repeats() < 2 ? Seen() : m_recent.at(cycles(1) >= 2 ? 0 : 1);
}

QString LoopDetector::nextCommand() const
{
    return expected().name;
}

std::optional<CommandResult> LoopDetector::refusalOf(const CommandCall &call) const
{
    if (const Seen next = expected(); next.name != call.name || next.args != call.args)
        return std::nullopt;
    return CommandResult{.ok = false,
                         .output =
                             "Not run: you have done exactly this twice, with the same result, and it is "
                             "refused until you have done something else.",
                         .data = {{"looping", true}}};
}

} // namespace reins
