#include "ui/timeline/CodeEntries.h"

#include "chat/LenientJson.h"
#include "util/Tr.h"
#include "workspace/Diff.h"

namespace reins {

/// The model's reasoning stays.
static void replaceRoleText(TimelineEntry &role, TimelinePart::Style style, const QString &text)
{
    role.parts.removeIf([](const TimelinePart &part) { return part.style != TimelinePart::Style::Folded; });
    if (!text.isEmpty())
        role.parts.append({.style = style,
                           .text = text,
                           .isMarkdown = style == TimelinePart::Style::Prose,
                           .language = "python"});
}

static TimelinePart programChanges(const QString &previous, const QString &program)
{
    const QString diff = unifiedDiff(previous.toUtf8(), program.toUtf8(), "solution.py");
    if (diff.isEmpty())
        return {.style = TimelinePart::Style::Warning, .text = Tr::tr("The same as in the round before")};
    return {.style = TimelinePart::Style::Source,
            .label = Tr::tr("Changes"),
            .text = diff.section('\n', 2),
            .language = "diff"};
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

TimelineEntry codeRoundEntry(const Note &note)
{
    return {.level = TimelineEntry::Level::Section,
            .title = Tr::tr("Round %1").arg(note.detailsAs<RoundNote>().round)};
}

void showCodeStream(TimelineEntry &role, const QString &purpose, const QString &text)
{
    if (purpose == "review")
        replaceRoleText(role, TimelinePart::Style::Prose,
                        findPartialJson(text).value(0).value("feedback").toString());
    else
        replaceRoleText(
            role, purpose == "write-code" ? TimelinePart::Style::Source : TimelinePart::Style::Prose, text);
}

void showCodeNote(TimelineEntry &role, const Note &note)
{
    if (const auto *program = std::get_if<ProgramNote>(&note.details)) {
        replaceRoleText(role, TimelinePart::Style::Source, note.text);
        if (!program->previous.isEmpty())
            role.parts.append(programChanges(program->previous, note.text));
    } else if (const auto *review = std::get_if<ReviewNote>(&note.details)) {
        role.title = review->passed ? Tr::tr("Review: passed") : Tr::tr("Review: not passed");
        role.tone = review->passed ? Tone::Good : Tone::Bad;
        replaceRoleText(role, TimelinePart::Style::Prose, review->feedback);
        if (!review->overruled.isEmpty())
            role.parts.append({.style = TimelinePart::Style::Warning, .text = review->overruled});
    } else {
        replaceRoleText(role, TimelinePart::Style::Prose, note.text);
    }
}

} // namespace reins
