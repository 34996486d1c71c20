#include "ui/timeline/ReactEntries.h"

#include "util/Tr.h"

namespace reins {

void showAsAction(TimelineEntry &command)
{
    command.title = Tr::tr("Action: %1").arg(command.title);
    for (TimelinePart &part : command.parts) {
        if (part.label == Tr::tr("Result") || part.label == Tr::tr("Found")
            || part.label == Tr::tr("In full"))
            part.label = Tr::tr("Observation");
    }
}

static TimelineEntry episodeVerdictEntry(const VerdictNote &verdict)
{
    const bool accomplished = verdict.accomplished;
    const QString title = accomplished ? Tr::tr("Episode %1 reached the goal") : Tr::tr("Episode %1 failed");
    return {.level = TimelineEntry::Level::Section,
            .title = title.arg(verdict.episode),
            .tone = accomplished ? Tone::Good : Tone::Bad,
            .parts = {{.label = Tr::tr("Reason"), .text = verdict.reason}}};
}

static TimelineEntry episodeLessonsEntry(const LessonsNote &lessons)
{
    TimelineEntry entry{.title = lessons.heading, .tone = Tone::Accent};
    for (const QString &constraint : lessons.constraints)
        entry.parts.append({.label = Tr::tr("Constraint"), .text = constraint});
    for (const QString &tip : lessons.tips)
        entry.parts.append({.label = Tr::tr("Tip"), .text = tip});
    return entry;
}

TimelineEntry episodeEntry(const Note &note)
{
    if (const auto *verdict = std::get_if<VerdictNote>(&note.details))
        return episodeVerdictEntry(*verdict);
    if (const auto *lessons = std::get_if<LessonsNote>(&note.details))
        return episodeLessonsEntry(*lessons);
    if (note.kind == Note::Kind::Episode)
        return {.level = TimelineEntry::Level::Section, .title = note.text, .tone = Tone::Accent};
    if (note.kind == Note::Kind::Claim)
        return {.title = Tr::tr("Final answer"), .parts = {{.text = note.text, .isMarkdown = true}}};
    return asideEntry(note.text);
}

} // namespace reins
