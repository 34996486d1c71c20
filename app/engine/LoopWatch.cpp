#include "engine/LoopWatch.h"

#include "core/Json.h"

namespace reins {

int LoopWatch::see(const QString &name, const QJsonObject &args, const QString &output)
{
    m_recent.prepend(qHashMulti(0, name, toJsonText(args), output));
    m_recent = m_recent.mid(0, qsizetype{2} * pauseAt);
    return repeats();
}

int LoopWatch::repeats() const
{
    const auto cycles = [this](qsizetype period) {
        qsizetype length = std::min(period, m_recent.size());
        while (length < m_recent.size() && m_recent.at(length) == m_recent.at(length - period))
            ++length;
        return static_cast<int>(length / period);
    };
    return std::max(cycles(1), cycles(2));
}

} // namespace reins
