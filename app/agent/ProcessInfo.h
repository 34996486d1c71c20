#pragma once

#include <QStringList>

namespace reins {

/// A program that a run's code has started, with all that this has started in turn.
struct ProcessInfo
{
    /// What the agent calls it; 0 for the command that is under way.
    int number = 0;
    QString command;
    /// How it ended. Empty while it runs.
    QString ending;
    /// The last lines of its output.
    QString screen;
    QList<quint16> ports;

    bool operator==(const ProcessInfo &) const = default;
};

} // namespace reins
