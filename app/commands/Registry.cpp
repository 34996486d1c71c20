#include "commands/Registry.h"

#include "commands/Families.h"
#include "workspace/Paths.h"

#include <QDir>

#include <algorithm>

namespace reins {

bool CommandSetup::agentCanWrite(const QString &path) const
{
    const QStringList writable = QStringList{workspace.root()} + options.sandbox.folders;
    return std::ranges::any_of(writable, [&path](const QString &folder) {
        const Result<QString> real = realPath(folder, QDir::currentPath());
        return real && isWithin(path, *real);
    });
}

QList<Command> makeCommands(const CommandSetup &setup)
{
    return readingCommands(setup) + writingCommands(setup) + codeCommands(setup) + packageCommands(setup)
           + searchCommands(setup) + webCommands() + codeHelperCommands() + subAgentCommands()
           + postingCommands(setup) + memoryCommands() + thinkingCommands(setup) + userCommands();
}

} // namespace reins
