#include "commands/Registry.h"

#include "commands/Families.h"

namespace reins {

QList<Command> makeCommands(const CommandSetup &setup)
{
    return readingCommands(setup) + writingCommands(setup) + codeCommands(setup) + packageCommands(setup)
           + searchCommands(setup) + webCommands() + codeHelperCommands() + subAgentCommands()
           + postingCommands(setup) + memoryCommands() + thinkingCommands(setup) + userCommands();
}

} // namespace reins
