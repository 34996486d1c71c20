#include "strategies/autogpt/Sections.h"

#include "core/Arguments.h"
#include "core/Origins.h"

#include <QLocale>

namespace reins::autogpt {

static QString numberedGoals(const QStringList &goals)
{
    QStringList lines;
    for (const QString &goal : goals)
        lines.append(QString::number(lines.size() + 1) + ". " + goal);
    return lines.join('\n');
}

static QString commandList(const QList<CommandSpec> &commands, bool described)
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

static QString codeAccess(const SandboxPolicy &sandbox)
{
    if (!sandbox.enabled)
        return "Code runs directly on the user's computer, with no sandbox.";
    QStringList reach = {"the workspace"};
    reach += sandbox.folders;
    for (const QString &variable : sandbox.variables)
        reach.append('$' + variable);
    const QString network = sandbox.network ? QString("It has the network.") : QString("It has no network.");
    return "Code runs in a sandbox that reaches " + reach.join(", ") + ". " + network;
}

static Section fromTemplate(const Effects &effects, const QString &name, const Prompts::Values &values = {})
{
    return effects.section(name, effects.prompts().render("autogpt/" + name, values));
}

Section resourcesSection(const Effects &effects)
{
    return fromTemplate(effects, "resources", {{"code_access", codeAccess(effects.options().sandbox)}});
}

QList<Section> systemSections(const Effects &effects, const AgentProfile &agent, int window)
{
    Section commands =
        fromTemplate(effects, "commands", {{"commands", commandList(effects.commands(), true)}});
    if (commands.tokens > window / 8)
        commands = withoutDescriptions(
            fromTemplate(effects, "commands", {{"commands", commandList(effects.commands(), false)}}));

    const QString name = agent.name.isEmpty() ? "an autonomous agent" : agent.name;
    const QString role = agent.role.isEmpty() ? "to reach the goals below." : agent.role;
    return {fromTemplate(effects, "identity", {{"name", name}, {"role", role}}),
            fromTemplate(effects, "goals", {{"goals", numberedGoals(agent.goals)}}),
            fromTemplate(effects, "constraints"),
            commands,
            resourcesSection(effects),
            fromTemplate(effects, "performance"),
            fromTemplate(effects, "format")};
}

Section taskSection(const Effects &effects)
{
    return fromTemplate(effects, "task", {{"task", effects.options().task}});
}

QList<Section> situationSections(const Effects &effects, const Situation &situation)
{
    const QString now = QLocale::c().toString(situation.now, u"dddd d MMMM yyyy, HH:mm");
    QString left = QString::number(situation.stepsLeft)
                   + (situation.stepsLeft == 1 ? QString(" step") : QString(" steps"));
    if (situation.budgetLeft)
        left += " and $" + QString::number(*situation.budgetLeft, 'f', 3);
    return {fromTemplate(effects, "time", {{"now", now}}), fromTemplate(effects, "budget", {{"left", left}})};
}

QList<Section> closingSections(const Effects &effects, const Situation &situation)
{
    return situationSections(effects, situation) << fromTemplate(effects, "next");
}

} // namespace reins::autogpt
