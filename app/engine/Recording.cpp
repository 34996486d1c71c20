#include "engine/Recording.h"

#include <algorithm>

namespace reins {

const Event *RecordedEffect::find(EventType type) const
{
    const auto found = std::ranges::find(m_events.crbegin(), m_events.crend(), type, &Event::type);
    return found == m_events.crend() ? nullptr : &*found;
}

bool RecordedEffect::approved() const
{
    const Event *decision = find(EventType::Decision);
    return decision && decision->data["verdict"].toString() == "approved";
}

bool RecordedEffect::inDoubt() const
{
    if (!approved() || find(EventType::Result))
        return false;
    const Event *suspended = find(EventType::Suspended);
    return !suspended || suspended->seq < find(EventType::Decision)->seq;
}

bool RecordedEffect::canLoop() const
{
    const Event *proposal = find(EventType::Command);
    return proposal && !proposal->data["own"].toBool() && !proposal->effect().contains(':')
           && outcome().kind == CommandOutcome::Kind::Ran;
}

CommandOutcome RecordedEffect::outcome() const
{
    const auto dataOf = [this](EventType type) {
        const Event *event = find(type);
        return event ? event->data : QJsonObject();
    };
    const QJsonObject proposal = dataOf(EventType::Command);
    const QJsonObject decision = dataOf(EventType::Decision);
    const QJsonObject result = dataOf(EventType::Result);

    CommandOutcome outcome{
        .call = {proposal["name"].toString(), decision["args"].toObject(proposal["args"].toObject())},
        .edited = decision.contains("args")};
    if (decision["verdict"].toString() == "review") {
        outcome.kind = CommandOutcome::Kind::ReviewRequested;
    } else if (decision["verdict"].toString() == "rejected") {
        outcome.kind = CommandOutcome::Kind::Rejected;
        outcome.result = CommandResult::failed(decision["feedback"].toString());
    } else if (result.isEmpty()) {
        outcome.result = CommandResult::failed(
            "Reins was interrupted while this command ran: outcome unknown. It has not been run again. "
            "Check what it did before you repeat it.");
    } else {
        outcome.result = {result["ok"].toBool(), result["output"].toString(), result["data"].toObject(),
                          result["keep"].toObject()};
        outcome.repeats = result["repeats"].toInt(1);
    }
    return outcome;
}

void Recording::add(const Event &event)
{
    const QString key = event.effect();
    if (key.isEmpty())
        return;
    // A new proposal takes the place of one that came to nothing.
    if (event.type == EventType::Request || event.type == EventType::Command)
        m_effects.remove(key);
    m_effects[key].add(event);

    if (event.type == EventType::Command && !m_commands.contains(key))
        m_commands.append(key);
    if (event.type == EventType::Reply)
        m_lastReply = event.seq;
    if (event.type == EventType::Held && event.data["kind"].toString() == "request")
        m_lastReview = event.seq;
}

QList<CommandOutcome> Recording::decidedCommands() const
{
    QList<CommandOutcome> outcomes;
    for (const QString &key : m_commands) {
        const RecordedEffect command = effect(key);
        if (!key.contains('/') && (command.find(EventType::Result) || command.inDoubt()))
            outcomes.append(command.outcome());
    }
    return outcomes;
}

} // namespace reins
