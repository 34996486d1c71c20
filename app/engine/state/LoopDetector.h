#pragma once

#include "agent/Command.h"

namespace reins {

/// Notices a command that keeps giving the same result, alone or in turn with another.
class LoopDetector
{
public:
    static constexpr int pauseAt = 5;

    /// Gives repeats() with this one counted. A call that was refused for the loop counts as a repeat.
    int see(const CommandCall &call, const CommandResult &result);
    [[nodiscard]] int repeats() const;
    /// The name of the command that would carry on what has happened twice; empty if nothing has.
    [[nodiscard]] QString nextCommand() const;
    /// What to answer in place of running this call, if it is that command with the same arguments.
    [[nodiscard]] std::optional<CommandResult> refusalOf(const CommandCall &call) const;
    void reset() { m_recent.clear(); }

private:
    struct Seen
    {
        QString name;
        std::size_t output = 0;
        QJsonObject args;

        bool operator==(const Seen &) const = default;
    };

    [[nodiscard]] int cycles(qsizetype period) const;
    [[nodiscard]] Seen expected() const;

    /// The latest first.
    QList<Seen> m_recent;
};

} // namespace reins
