#include "ui/timeline/CodeEntries.h"

#include "core/LenientJson.h"
#include "core/Tr.h"
#include "workspace/Diff.h"

namespace reins {

/// The model's reasoning stays.
static void replaceRoleText(TimelineEntry &role, TimelinePart::Style style, const QString &text)
{
    role.parts.removeIf([](const TimelinePart &part) { return part.style != TimelinePart::Style::Folded; });
    if (!text.isEmpty())
        role.parts.append({.style = style, .text = text});
}

static TimelinePart programChanges(const QString &previous, const QString &program)
{
    const QString diff = unifiedDiff(previous.toUtf8(), program.toUtf8(), "solution.py");
    if (diff.isEmpty())
        return {.style = TimelinePart::Style::Warning, .text = Tr::tr("The same as in the round before")};
    return {TimelinePart::Style::Diff, Tr::tr("Changes"), diff.section('\n', 2)};
}

QString codeRoleTitle(const QString &purpose)
{
    if (purpose == "refine")
        return Tr::tr("The task, sharpened");
    if (purpose == "gather")
        return Tr::tr("Choice of a tool");
    if (purpose == "instruct")
        return Tr::tr("Instructions");
    if (purpose == "write-code")
        return Tr::tr("Program");
    return purpose == "review" ? Tr::tr("Review") : QString();
}

TimelineEntry codeRoundEntry(const Event &note)
{
    return {.level = TimelineEntry::Level::Section,
            .title = Tr::tr("Round %1").arg(note.data["round"].toInt())};
}

void showCodeStream(TimelineEntry &role, const QString &purpose, const QString &text)
{
    if (purpose == "review")
        replaceRoleText(role, TimelinePart::Style::Prose,
                        findPartialJson(text).value(0).value("feedback").toString());
    else
        replaceRoleText(
            role, purpose == "write-code" ? TimelinePart::Style::Python : TimelinePart::Style::Prose, text);
}

void showCodeNote(TimelineEntry &role, const Event &note)
{
    const QJsonObject &data = note.data;
    if (data["kind"] == "code-program") {
        replaceRoleText(role, TimelinePart::Style::Python, data["text"].toString());
        if (const QString previous = data["previous"].toString(); !previous.isEmpty())
            role.parts.append(programChanges(previous, data["text"].toString()));
    } else if (data["kind"] == "code-review") {
        const bool passed = data["passed"].toBool();
        role.title = passed ? Tr::tr("Review: passed") : Tr::tr("Review: not passed");
        role.tone = passed ? Tone::Good : Tone::Bad;
        replaceRoleText(role, TimelinePart::Style::Prose, data["feedback"].toString());
        if (data.contains("overruled"))
            role.parts.append({.style = TimelinePart::Style::Warning, .text = data["overruled"].toString()});
    } else {
        replaceRoleText(role, TimelinePart::Style::Prose, data["text"].toString());
    }
}

} // namespace reins
