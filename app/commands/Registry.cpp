#include "commands/Registry.h"

#include "commands/Families.h"

namespace reins {

QList<Command> makeCommands(const CommandSetup &setup)
{
    return readingCommands(setup) + writingCommands(setup) + codeCommands(setup) + memoryCommands()
           + userCommands();
}

} // namespace reins
