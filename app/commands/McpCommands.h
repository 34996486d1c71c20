#pragma once

#include "commands/Registry.h"
#include "mcp/Server.h"

namespace reins {

/// The servers of the data folder and of the run's own file, which wins where both have a name. None is
/// started yet, and those that are switched off are among them.
Result<mcp::Servers> mcpServersFor(const CommandSetup &setup);

/// SERVER__TOOL, in characters and a length that model servers take, and unlike any name that is taken.
QString mcpCommandName(const mcp::Tool &tool, const QList<CommandSpec> &taken = {});

/// It starts no server, so a replay can offer the tools of a Tools event with no servers at all.
QList<Command> mcpCommands(const QList<mcp::Tool> &tools, const mcp::Servers &servers,
                           QList<CommandSpec> taken);

} // namespace reins
