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
    return readingCommands(setup) + findingCommands(setup) + writingCommands(setup) + codeCommands(setup)
           + asSecondary(processCommands(setup)) + asSecondary(packageCommands(setup)) + searchCommands(setup)
           + webCommands() + asSecondary(codeHelperCommands() + subAgentCommands()) + postingCommands(setup)
           + asSecondary(memoryCommands()) + thinkingCommands(setup) + userCommands(setup);
}

const QList<CommandSpec> &builtInCommands()
{
    static const QList<CommandSpec> specs = [] {
        QList<CommandSpec> all;
        std::ranges::transform(makeCommands({}), std::back_inserter(all), &Command::spec);
        return all;
    }();
    return specs;
}

} // namespace reins
