#include "engine/ForkOpening.h"

namespace reins {

ForkOpening ForkOpening::of(const RunRecord &record)
{
    const RecordedEffect recorded = record.recording.effect("fork");
    const Event *event = recorded.find(EventType::Value);
    if (!event)
        return {};
    const QJsonValue value = event->data["value"];
    return {value["hold_prompts"].toBool(), value["hold_commands"].toBool(), value["replies"].toObject()};
}

Event ForkOpening::toEvent() const
{
    const QJsonObject value{
        {"hold_prompts", holdPrompts}, {"hold_commands", holdCommands}, {"replies", replies}};
    return {.type = EventType::Value, .data = {{"effect", "fork"}, {"value", value}}};
}

std::optional<ChatReply> ForkOpening::replyFor(const QString &effect) const
{
    if (!replies.contains(effect))
        return std::nullopt;
    ChatReply reply = ChatReply::fromJson(replies[effect].toObject());
    // The parent has paid for it.
    reply.usage = {};
    reply.firstTokenMs = 0;
    reply.totalMs = 0;
    return reply;
}

bool ForkOpening::holdsCommand(const QString &effect) const
{
    return holdCommands && !effect.contains('/') && !effect.startsWith("check.");
}

} // namespace reins
