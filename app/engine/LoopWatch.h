#pragma once

#include <QJsonObject>
#include <QList>

namespace reins {

/// Notices a command that keeps giving the same result, alone or in turn with another.
class LoopWatch
{
public:
    static constexpr int pauseAt = 5;

    /// Gives repeats() with this one counted.
    int see(const QString &name, const QJsonObject &args, const QString &output);
    [[nodiscard]] int repeats() const;
    void reset() { m_recent.clear(); }

private:
    QList<std::size_t> m_recent;
};

} // namespace reins
