#include "engine/gates/Approval.h"

#include "agent/Arguments.h"
#include "util/Tr.h"

namespace reins {

bool allowedByRules(const ApprovalRules &rules, const QString &command, CommandClass commandClass)
{
    if (rules.deniesCommand(command))
        return false;
    if (rules.allowsCommand(command))
        return true;
    switch (commandClass) {
    case CommandClass::Free:
        return true;
    case CommandClass::Read:
        return rules.mode >= ApprovalMode::Reads;
    case CommandClass::Change:
        return rules.mode >= ApprovalMode::Workspace;
    case CommandClass::Network:
        return rules.mode == ApprovalMode::All;
    case CommandClass::External:
        break;
    }
    return false;
}

Result<ApprovalRules> resolveRules(ApprovalRules rules, const QList<CommandSpec> &commands)
{
    for (QStringList *names : {&rules.allow, &rules.deny}) {
        for (QString &name : *names) {
            const CommandSpec *command = findCommand(commands, name);
            // It may be an MCP tool, which is known only once its server has started.
            if (!command && name.contains("__"))
                continue;
            if (!command)
                return failure(Tr::tr("A rule names “%1”, which is no command. The commands are: %2.")
                                   .arg(name, listNames(commands)));
            name = command->name;
        }
        names->removeDuplicates();
    }
    for (const QString &name : std::as_const(rules.deny)) {
        if (traitsIn(commands, name).role == CommandTraits::Role::Finish)
            return failure(Tr::tr("%1 cannot be denied: without it the agent could never finish.").arg(name));
    }
    return rules;
}

QString listNames(const QList<CommandSpec> &commands)
{
    QStringList names;
    for (const CommandSpec &command : commands)
        names.append(command.name);
    return names.join(", ");
}

} // namespace reins
