#include "ui/timeline/RewindEntries.h"

#include "core/Tr.h"
#include "engine/PathChange.h"

namespace reins {

void addChanges(TimelineEntry &command, const Event &files)
{
    const TimelinePart link{.style = TimelinePart::Style::Link,
                            .label = Tr::tr("Diff"),
                            .text = Tr::tr("See or undo changes"),
                            .link = "changes:" + QString::number(files.step)};
    // A large change comes in several events.
    command.parts.removeAll(link);
    command.parts += changeParts(files);
    command.parts.append(link);
}

TimelineEntry rewindEntry(const Event &message)
{
    TimelineEntry entry =
        userEntry(rewindTitle(message.data["rewind"].toObject()), message.data["text"].toString());
    entry.detail = Tr::tr("as told to the agent");
    entry.parts.append({.style = TimelinePart::Style::Link,
                        .text = Tr::tr("Undo this rewind"),
                        .link = "rewind:" + QString::number(message.seq)});
    return entry;
}

TimelineEntry forkEntry(const Event &start)
{
    const int step = start.data["fork_step"].toInt();
    return {.level = TimelineEntry::Level::Section,
            .title = step == 0 ? Tr::tr("Forked from the start") : Tr::tr("Forked after step %1").arg(step),
            .tone = Tone::Accent,
            .detail = start.data["options"]["model"].toString()};
}

} // namespace reins
