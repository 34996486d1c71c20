#include "engine/fork/ForkOpening.h"

#include "util/JsonFields.h"

namespace reins {

static void describe(JsonFields &json, ForkOpening &opening)
{
    json.field("hold_prompts", opening.holdPrompts);
    json.field("hold_commands", opening.holdCommands);
    json.field("replies", opening.replies);
}

ForkOpening ForkOpening::of(const RunState &record)
{
    ForkOpening opening;
    if (const auto read = record.recording.effect(EffectKey("fork")).latest<ValueEvent>())
        readJsonValue(read->value, opening);
    return opening;
}

Event ForkOpening::toEvent() const
{
    return Event(ValueEvent{toJsonValue(*this)}, EffectKey("fork"));
}

std::optional<ChatReply> ForkOpening::replyFor(const EffectKey &effect) const
{
    if (!replies.contains(effect.text()))
        return std::nullopt;
    ChatReply reply = replies[effect.text()];
    // The parent has paid for it.
    reply.clearUsage();
    return reply;
}

bool ForkOpening::holdsCommand(const EffectKey &effect) const
{
    return holdCommands && !effect.isInsideCommand() && !effect.isCheck();
}

} // namespace reins
