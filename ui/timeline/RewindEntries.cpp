#include "ui/timeline/RewindEntries.h"

#include "projection/Presenter.h"
#include "util/Tr.h"

namespace reins {

void addChanges(TimelineEntry &command, const Event &event, const FilesEvent &files)
{
    const TimelinePart link{.style = TimelinePart::Style::Link,

                            .text = Tr::tr("See or undo changes"),
                            .link = "changes:" + QString::number(event.step),
                            .continuesLine = true};
    // A large change comes in several events.
    command.parts.removeAll(link);
    command.parts += changeParts(files, event.seq);
    command.parts.append(link);
}

TimelineEntry rewindEntry(const MessageEvent &message, qint64 seq)
{
    TimelineEntry entry = userEntry(rewindTitle(*message.rewind), message.text);
    entry.detail = Tr::tr("as told to the agent");
    entry.parts.append({.style = TimelinePart::Style::Link,
                        .text = message.rewind->scope == RewindScope::Fork ? Tr::tr("Undo this")
                                                                           : Tr::tr("Undo this rewind"),
                        .link = "rewind:" + QString::number(seq)});
    return entry;
}

TimelineEntry forkEntry(const RunEvent &start)
{
    const int step = start.forkStep;
    return {.level = TimelineEntry::Level::Section,
            .title = step == 0 ? Tr::tr("Forked from the start") : Tr::tr("Forked after step %1").arg(step),
            .tone = Tone::Accent,
            .detail = start.options->model};
}

} // namespace reins
