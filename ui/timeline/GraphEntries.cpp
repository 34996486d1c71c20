#include "ui/timeline/GraphEntries.h"

#include "core/Tr.h"

#include <QJsonArray>

namespace reins {

static TimelineEntry planEntry(const QJsonObject &note)
{
    const QString text = note["text"].toString();
    const qsizetype nodes = note["nodes"].toArray().size();
    return {.level = TimelineEntry::Level::Section,
            .title = note["edited"].toBool() ? Tr::tr("Plan, as edited by you") : Tr::tr("Plan"),
            .detail = nodes == 1 ? Tr::tr("1 node") : Tr::tr("%1 nodes").arg(nodes),
            .parts = {{TimelinePart::Style::Code, Tr::tr("Nodes"), text}}};
}

std::optional<TimelineEntry> graphNoteEntry(const Event &note)
{
    const QString kind = note.data["kind"].toString();
    const QString text = note.data["text"].toString();
    if (kind == "plan")
        return planEntry(note.data);
    if (kind == "explanation")
        return TimelineEntry{.title = Tr::tr("The plan in plain words"), .parts = {{.text = text}}};
    if (kind == "node-skipped")
        return asideEntry(text);
    if (kind == "node-failed")
        return TimelineEntry{.title = Tr::tr("A node failed"), .tone = Tone::Bad, .parts = {{.text = text}}};
    return std::nullopt;
}

} // namespace reins
