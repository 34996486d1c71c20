#pragma once

#include "agent/Command.h"
#include "prompts/Prompts.h"

namespace reins {

/// The commands, each with the description that the user or the run has written for it, if any.
inline QList<CommandSpec> withUsersDescriptions(QList<CommandSpec> commands, const Prompts &prompts)
{
    // NOLINTNEXTLINE(modernize-loop-convert): a loop over the range would copy the list at every step.
    for (qsizetype i = 0; i < commands.size(); ++i) {
        if (const std::optional<QString> own = prompts.description(commands.at(i).name))
            commands[i].description = *own;
    }
    return commands;
}

} // namespace reins
