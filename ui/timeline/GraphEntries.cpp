#include "ui/timeline/GraphEntries.h"

#include "util/Tr.h"

#include <QJsonArray>

namespace reins {

static TimelineEntry planEntry(const PlanNote &note, const QString &text)
{
    const qsizetype nodes = note.plan["nodes"].toArray().size();
    return {.level = TimelineEntry::Level::Section,
            .title = note.edited ? Tr::tr("Plan, as edited by you") : Tr::tr("Plan"),
            .detail = nodes == 1 ? Tr::tr("1 node") : Tr::tr("%1 nodes").arg(nodes),
            .parts = {{TimelinePart::Style::Code, Tr::tr("Nodes"), text}}};
}

TimelineEntry graphNoteEntry(const Note &note)
{
    if (const auto *plan = std::get_if<PlanNote>(&note.details))
        return planEntry(*plan, note.text);
    if (note.kind == Note::Kind::Explanation)
        return {.title = Tr::tr("The plan in plain words"), .parts = {{.text = note.text}}};
    if (note.kind == Note::Kind::NodeFailed)
        return {.title = Tr::tr("A node failed"), .tone = Tone::Bad, .parts = {{.text = note.text}}};
    return asideEntry(note.text);
}

} // namespace reins
