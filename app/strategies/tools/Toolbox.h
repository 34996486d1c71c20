#pragma once

#include "agent/Effects.h"

namespace reins::tools {

/// A run's commands as tools, under names that every server takes.
class Toolbox
{
public:
    explicit Toolbox(const QList<CommandSpec> &commands);

    /// Those of the commands that are to be listed. Descriptions are left out when the tools would take more
    /// than `room` tokens with them.
    [[nodiscard]] QList<Tool> tools(const Effects &effects, const QList<CommandSpec> &listed, int room) const;
    /// The command that a model means by a name, or null.
    [[nodiscard]] const CommandSpec *find(const QString &name) const;
    /// How a call by this name is written in the history, whether or not there is such a tool.
    [[nodiscard]] QString spelling(const QString &name) const;

private:
    [[nodiscard]] QList<Tool> list(const Effects &effects, const QList<CommandSpec> &listed, int room) const;

    QList<CommandSpec> m_commands;
    /// In the order of the commands.
    QStringList m_names;
};

} // namespace reins::tools
