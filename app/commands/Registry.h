#pragma once

#include "core/Command.h"
#include "core/RunOptions.h"
#include "workspace/Workspace.h"

namespace reins {

/// What commands are made from.
struct CommandSetup
{
    Workspace workspace;
    RunOptions options;
    QString dataFolder;
    Secrets secrets;
};

/// Every command that is set up, in the order in which a model is told of them.
QList<Command> makeCommands(const CommandSetup &setup);

} // namespace reins
