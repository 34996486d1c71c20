#pragma once

#include "agent/Command.h"
#include "options/RunOptions.h"
#include "workspace/Workspace.h"

namespace reins {

class Sandbox;

/// What commands are made from.
struct CommandSetup
{
    Workspace workspace;
    RunOptions options;
    QString dataFolder;
    Secrets secrets;
    /// See Strategy::plansAhead.
    bool plansAhead = false;
    /// Null where no command is going to run.
    std::shared_ptr<Sandbox> sandbox;

    /// Whether a path, with its links resolved, lies in the workspace or a granted folder.
    [[nodiscard]] bool agentCanWrite(const QString &path) const;
};

/// Every command that is set up, in the order in which a model is told of them.
QList<Command> makeCommands(const CommandSetup &setup);

/// Every command that comes with Reins, for those who have no run at hand.
const QList<CommandSpec> &builtInCommands();
/// Ordinary ones for a custom command or an MCP tool.
inline CommandTraits builtInTraits(const QString &command)
{
    return traitsIn(builtInCommands(), command);
}

} // namespace reins
