#include "ui/timeline/ReactEntries.h"

#include "core/Json.h"
#include "core/Tr.h"
#include "strategies/react/Reply.h"

namespace reins {

bool usesReact(const QString &strategy)
{
    return strategy.toLower() == "react" || strategy.toLower() == "meta";
}

void showPartialMove(TimelineEntry &step, const QString &reply)
{
    using enum TimelinePart::Style;
    const react::PartialMove move = react::readPartialMove(reply);
    step.parts.removeIf([](const TimelinePart &part) { return part.style != Folded; });
    step.parts += {{Prose, Tr::tr("Thought"), move.thought},
                   {Code, Tr::tr("Action"), (move.action + ' ' + move.input).trimmed()},
                   {Speech, Tr::tr("Answer"), move.answer}};
    step.parts.removeIf([](const TimelinePart &part) { return part.text.isEmpty(); });
}

void showAsAction(TimelineEntry &command)
{
    command.title = Tr::tr("Action: %1").arg(command.title == "google" ? QString("search") : command.title);
    for (TimelinePart &part : command.parts) {
        if (part.label == Tr::tr("Result") || part.label == Tr::tr("Found")
            || part.label == Tr::tr("In full"))
            part.label = Tr::tr("Observation");
    }
}

static TimelineEntry episodeVerdictEntry(const QJsonObject &verdict)
{
    const bool accomplished = verdict["accomplished"].toBool();
    const QString title = accomplished ? Tr::tr("Episode %1 reached the goal") : Tr::tr("Episode %1 failed");
    return {.level = TimelineEntry::Level::Section,
            .title = title.arg(verdict["episode"].toInt()),
            .tone = accomplished ? Tone::Good : Tone::Bad,
            .parts = {{.label = Tr::tr("Reason"), .text = verdict["reason"].toString()}}};
}

static TimelineEntry episodeLessonsEntry(const QJsonObject &lessons)
{
    TimelineEntry entry{.title = lessons["heading"].toString(), .tone = Tone::Accent};
    for (const QString &constraint : toStringList(lessons["constraints"]))
        entry.parts.append({.label = Tr::tr("Constraint"), .text = constraint});
    for (const QString &tip : toStringList(lessons["tips"]))
        entry.parts.append({.label = Tr::tr("Tip"), .text = tip});
    return entry;
}

std::optional<TimelineEntry> episodeEntry(const Event &note)
{
    const QString kind = note.data["kind"].toString();
    const QString text = note.data["text"].toString();
    if (kind == "episode")
        return TimelineEntry{.level = TimelineEntry::Level::Section, .title = text, .tone = Tone::Accent};
    if (kind == "claim")
        return TimelineEntry{.title = Tr::tr("Final answer"), .parts = {{.text = text}}};
    if (kind == "verdict")
        return episodeVerdictEntry(note.data);
    if (kind == "lessons" || kind == "library")
        return episodeLessonsEntry(note.data);
    if (kind == "episode-files")
        return asideEntry(text);
    return std::nullopt;
}

} // namespace reins
