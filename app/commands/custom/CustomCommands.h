#pragma once

#include "commands/Registry.h"
#include "commands/custom/CommandChoices.h"

namespace reins {

/// The custom commands that a run has: those of each commands/NAME/commands.json in the data folder, and
/// those of the run's own file. Its functions block.
struct CustomCommands
{
    struct Fault
    {
        QString file;
        QString problem;
    };

    /// A file with a mistake, or with a name that is taken, gives a fault in place of its commands.
    static CustomCommands read(const QString &dataFolder, const QString &extraFile, QList<CommandSpec> taken);

    QList<CustomCommand> commands;
    QList<Fault> faults;
};

QList<CommandSpec> specsOf(const QList<Command> &commands);

/// The built-in commands and then the custom ones. Fails on any fault.
Result<QList<Command>> makeAllCommands(const CommandSetup &setup);

/// Makes a working Python command in the data folder, with no grant.
Result<> createCustomCommand(const QString &dataFolder, const QString &name, const QList<CommandSpec> &taken);

/// Whether this commands file has its folder in the data folder, as those made here do.
bool isInDataFolder(const QString &dataFolder, const QString &file);
/// Deletes the folder of such a file, with all its commands.
Result<> deleteCustomCommands(const QString &dataFolder, const QString &file);

/// Runs a command in the sandbox, in an empty workspace that is deleted afterwards. The arguments are JSON.
CommandResult testCustomCommand(const CustomCommand &command, const QString &arguments, CommandSetup setup,
                                const std::stop_token &stop);

} // namespace reins
