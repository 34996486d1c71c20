#include "engine/RunContext.h"

#include "core/Tr.h"

#include <QJsonArray>

namespace reins {

RecordedEffect RunContext::recorded(const QString &effect) const
{
    return log.record().recording.effect(effect);
}

std::optional<QJsonValue> RunContext::standingValue(const QString &effect) const
{
    const RunRecord &record = log.record();
    const RecordedEffect earlier = recorded(effect);
    const Event *value = earlier.find(EventType::Value);
    if (!value)
        return std::nullopt;
    const bool newInput = !record.inbox.isEmpty() && record.inbox.last().seq > value->seq;
    if (record.recording.repliedAfter(value->seq)
        || (record.recording.reviewedAfter(value->seq) && !newInput))
        return value->data["value"];
    return std::nullopt;
}

KnownFile RunContext::knownFile(const QString &filename) const
{
    KnownFile known = log.record().seenFiles.of(plan.workspace.resolve(filename).value_or(QString()));
    known.mustBeSeen = plan.strategy.takesTurns;
    known.mustKeepMost = known.mustBeSeen && log.record().serverTraits.servesSmallModels;
    if (known.mustBeSeen && !known.version.isEmpty())
        known.content = log.journal().blob(QByteArray::fromHex(known.version));
    return known;
}

Event RunContext::append(EventType type, const QString &effect, QJsonObject data)
{
    data["effect"] = effect;
    return log.writer().append(type, data);
}

void RunContext::flagLinks(const QString &effect, const QStringList &links, const QString &file)
{
    constexpr int mostListed = 20;
    if (links.isEmpty() || recorded(effect).find(EventType::Note))
        return;
    const QString list =
        links.mid(0, mostListed).join('\n') + (links.size() > mostListed ? QString("\n…") : QString());
    const QString text = Tr::tr("%1 gives addresses that this run never saw, so they may be made up:\n%2")
                             .arg(file.isEmpty() ? Tr::tr("The answer") : file, list);
    QJsonObject data{{"kind", "unseen-links"}, {"text", text}, {"urls", QJsonArray::fromStringList(links)}};
    if (!file.isEmpty())
        data["file"] = file;
    append(EventType::Note, effect, data);
}

Task<Decision> RunContext::hold(Hold hold)
{
    control.haltIfPaused();
    hold.run = log.id();
    hold.step = step();
    QJsonObject data{{"kind", nameOf(hold.kind)}};
    if (!hold.breakpoint.isEmpty())
        data["breakpoint"] = hold.breakpoint;
    if (hold.kind == Hold::Kind::Command) {
        data["name"] = hold.call.name;
        data["args"] = hold.call.args;
    } else if (hold.kind == Hold::Kind::Question) {
        data["question"] = hold.question;
    }
    append(EventType::Held, hold.effect, data);
    return control.waitFor(std::move(hold));
}

} // namespace reins
