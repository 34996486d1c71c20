#include "strategies/autogpt/Sections.h"

#include "agent/Origins.h"
#include "strategies/CommandList.h"
#include "strategies/ProjectSections.h"

#include <QLocale>

namespace reins::autogpt {

static QString numberedGoals(const QStringList &goals)
{
    QStringList lines;
    for (const QString &goal : goals)
        lines.append(QString::number(lines.size() + 1) + ". " + goal);
    return lines.join('\n');
}

static Section fromTemplate(const Effects &effects, const QString &name, const Prompts::Values &values = {})
{
    return effects.section(name, effects.prompts().render("autogpt/" + name, values));
}

QList<Section> commonSections(const Effects &effects, int window, bool withReasoning)
{
    const QList<CommandSpec> listed = listedCommands(effects);
    Section commands = fromTemplate(effects, "commands", {{"commands", commandLines(listed, true)}});
    if (commands.tokens > window / 8)
        commands = withoutDescriptions(
            fromTemplate(effects, "commands", {{"commands", commandLines(listed, false)}}));
    return {fromTemplate(effects, "constraints"), commands, fromTemplate(effects, "performance"),
            fromTemplate(effects, withReasoning ? QString("format") : QString("format-without-reasoning")),
            resourcesSection(effects)};
}

QList<Section> agentSections(const Effects &effects, const AgentProfile &agent)
{
    const QString name = agent.name.isEmpty() ? "an autonomous agent" : agent.name;
    const QString role = agent.role.isEmpty() ? "to reach the goals below." : agent.role;
    QList<Section> sections{fromTemplate(effects, "identity", {{"name", name}, {"role", role}}),
                            fromTemplate(effects, "goals", {{"goals", numberedGoals(agent.goals)}})};
    if (!agent.constraints.isEmpty())
        sections.append(fromTemplate(effects, "user-constraints",
                                     {{"constraints", "- " + agent.constraints.join("\n- ")}}));
    return sections;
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
