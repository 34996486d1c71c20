#include "strategies/CommandList.h"

#include "agent/Arguments.h"

#include <QRegularExpression>

namespace reins {

QStringList secondaryCommandsIn(const Effects &effects, const QString &text)
{
    QStringList names;
    for (const CommandSpec &command : effects.commands()) {
        if (command.secondary && text.contains(command.name, Qt::CaseInsensitive))
            names.append(command.name);
    }
    return names;
}

QList<CommandSpec> listedCommands(const Effects &effects, const QStringList &alsoWanted)
{
    constexpr int largestSmallWindow = 16'384;
    const RunOptions &options = effects.options();
    QList<CommandSpec> commands = effects.commands();
    if (options.listAllCommands || effects.model().contextWindow > largestSmallWindow)
        return commands;
    QStringList wanted = alsoWanted + secondaryCommandsIn(effects, options.goal());
    for (const InstructionFile &file : effects.project().instructions)
        wanted += secondaryCommandsIn(effects, file.text);
    commands.removeIf([&](const CommandSpec &command) {
        return command.secondary && !wanted.contains(command.name)
               && !options.approval.allowsCommand(command.name);
    });
    if (!effects.model().server.servesSmallModels)
        return commands;
    for (CommandSpec &command : commands)
        command.arguments.removeIf([&options](const ArgumentSpec &argument) {
            return argument.secondary
                   && (argument.cue.isEmpty()
                       || !options.goal().contains(
                           QRegularExpression(argument.cue, QRegularExpression::CaseInsensitiveOption)));
        });
    return commands;
}

QString commandLines(const QList<CommandSpec> &commands, bool described)
{
    QStringList lines;
    for (const CommandSpec &command : commands) {
        QStringList arguments;
        QString meanings;
        for (const ArgumentSpec &argument : command.arguments) {
            const QString type = typeName(argument.type);
            arguments.append(argument.name + (argument.required ? QString() : QString("?"))
                             + (type == "string" ? QString() : ": " + type));
            if (argument.type == ArgumentSpec::Type::Object)
                arguments.last() += " as JSON text";
            if (!argument.description.isEmpty())
                meanings += "\n  " + argument.name + ": " + argument.description;
        }
        const QString signature = "- " + command.name + '(' + arguments.join(", ") + ')';
        lines.append(described ? signature + ": " + command.description + meanings : signature);
    }
    return lines.join('\n');
}

} // namespace reins
