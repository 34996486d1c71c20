#include "recorder/Playback.h"

#include <algorithm>

namespace reins {

/// No program has more calls under way at once.
constexpr qsizetype mostOvertaken = 256;

std::optional<Playback::Call> Playback::take(const Fingerprint &request)
{
    qsizetype best = -1;
    qsizetype mostShared = -1;
    for (qsizetype place = 0; place < std::min(m_unused.size(), mostOvertaken); ++place) {
        const Fingerprint &recorded = m_unused.at(place).request;
        if (const qsizetype shared = recorded.matches(request) ? recorded.sharedVolatileText(request) : -1;
            shared > mostShared) {
            best = place;
            mostShared = shared;
        }
    }
    return best < 0 ? std::nullopt : std::optional(m_unused.takeAt(best));
}

void Playback::dropUnfinishedEnd()
{
    while (!m_unused.isEmpty() && !m_unused.last().reply.problem.isEmpty())
        m_unused.removeLast();
}

std::optional<Playback::Call> Playback::likeliest(const Fingerprint &request) const
{
    const auto best = std::ranges::max_element(
        m_unused, {}, [&request](const Call &call) { return call.request.likeness(request); });
    return best == m_unused.end() ? std::nullopt : std::optional(*best);
}

} // namespace reins
