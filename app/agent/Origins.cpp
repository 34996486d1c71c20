#include "agent/Origins.h"

#include "agent/Shorten.h"
#include "util/Tr.h"

namespace reins {

/// What was filled into the template, or what a section without one is. Empty when that is Reins's own doing.
static QString contentOrigin(const QString &role, const Section &section)
{
    static const QStringList usersTemplates{"history/message", "history/answer", "history/rejected",
                                            "history/edited",  "code/comments",  "graph/feedback"};
    static const QStringList taskLabels{"task", "goal", "goals", "identity", "instruction"};
    const QString &name = section.origin.templateName;
    const QString step = QString::number(section.step);
    if (name == "history/recalled")
        return Tr::tr("Recalled from memory");
    if (name == "history/summary")
        return Tr::tr("The model's summary of earlier steps");
    if (name == "project/instructions")
        return Tr::tr("Your instructions, from the project's files");
    if (name == "project/workspace")
        return Tr::tr("The workspace as the run first found it");
    if (usersTemplates.contains(name))
        return section.step > 0 ? Tr::tr("From you, in step %1").arg(step) : Tr::tr("From you");
    if (taskLabels.contains(section.label) || name == "react/question")
        return Tr::tr("The task and goals of this run");
    if (role == role::assistant && !section.origin.edited)
        return section.step > 0 ? Tr::tr("The reply in step %1").arg(step) : Tr::tr("An earlier reply");
    if (name == "history/result")
        return Tr::tr("A command's result in step %1").arg(step);
    if (section.step > 0)
        return Tr::tr("Added in step %1").arg(step);
    if (!name.isEmpty() || section.origin.edited)
        return {};
    return section.label == "instructions" ? Tr::tr("The prompt library's entry for this goal")
                                           : Tr::tr("From the agent's own work, with no template");
}

static QString originText(const QString &role, const Section &section)
{
    QStringList parts{contentOrigin(role, section)};
    if (section.origin.templateOwner == "user")
        parts.append(Tr::tr("Your version of the template %1").arg(section.origin.templateName));
    else if (section.origin.templateOwner == "run")
        parts.append(Tr::tr("This run's version of the template %1").arg(section.origin.templateName));
    else if (!section.origin.templateName.isEmpty())
        parts.append(Tr::tr("Shipped template %1").arg(section.origin.templateName));
    parts.removeAll(QString());
    if (section.origin.edited)
        parts.append(parts.isEmpty() ? Tr::tr("Written by you") : Tr::tr("Edited by you"));
    return parts.join(" · ");
}

static QString reasonForCut(const Section &section)
{
    if (section.label.endsWith(", cut") || section.isCall())
        return Tr::tr("the history was too long for the window, and this was its longest message");
    if (section.origin.templateName == "history/result")
        return Tr::tr("a result may fill only part of the room for history");
    if (section.origin.templateName == "history/recalled" || section.origin.templateName == "history/summary")
        return Tr::tr("memories and the summary each have only a small share of the window");
    return Tr::tr("it was longer than its share of the window");
}

static QString leftOutText(const Section &section, int firstStep)
{
    QStringList sentences{section.origin.leftOut};
    if (!section.origin.leftOut.isEmpty() && section.label == "summary" && firstStep > 0)
        sentences.append(Tr::tr("The history here begins at step %1.").arg(firstStep));
    if (section.page && section.page->last < section.page->total)
        sentences.append(
            Tr::tr("This page ends after line %L1 of %L2.").arg(section.page->last).arg(section.page->total));
    if (const qint64 characters = charactersLeftOut(section.text); characters > 0)
        sentences.append(Tr::tr("%L1 characters are cut from the middle, since %2.")
                             .arg(characters)
                             .arg(reasonForCut(section)));
    return sentences.join(' ').trimmed();
}

QList<OriginText> originsOf(const QList<Message> &messages)
{
    int firstStep = 0;
    for (const Message &message : messages)
        firstStep = firstStep > 0 ? firstStep : message.sections().value(0).step;
    QList<OriginText> origins;
    for (const Message &message : messages) {
        for (const Section &section : message.sections())
            origins.append(
                {section.label, originText(message.role(), section), leftOutText(section, firstStep)});
    }
    return origins;
}

QList<OriginText> originsOf(const QList<Tool> &tools)
{
    QList<OriginText> origins;
    for (const Tool &tool : tools) {
        const bool isOwn = tool.origin.templateName.isEmpty() && !tool.origin.edited;
        origins.append({tool.name, isOwn ? Tr::tr("The tool's own definition")
                                         : originText(role::system, {.origin = tool.origin})});
    }
    return origins;
}

Section withoutDescriptions(Section commands)
{
    commands.origin.leftOut =
        Tr::tr("The commands come without their descriptions, which would fill too much of the window.");
    return commands;
}

} // namespace reins
